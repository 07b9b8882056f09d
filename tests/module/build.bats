#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# The module's sources, without a machine.

bats_require_minimum_version 1.5.0
load module

setup() {
	cd "$BATS_TEST_DIRNAME/../.." || return
}

# build DIR [MAKE-ARGUMENT...]: from a copy of only the files that an installed source tree has.
build() {
	mkdir "$1"
	cp --parents -t "$1" Kbuild dkms.conf include/* kmod/*.[ch] kmod/probes/*.c
	rm -f "$1/kmod/probed.h"
	MAKEFLAGS='' make -s -j "$(nproc)" -C "$(tests/machine/path kdir "$KERNEL")" M="$1" "${@:2}" \
		modules
}

@test "the header has exactly the constants of the YAML spec" {
	tests/module/spec.py constants include/fpmsr.yaml >"$BATS_TEST_TMPDIR/constants"

	diff <(cut -d' ' -f1 "$BATS_TEST_TMPDIR/constants" | sort) \
		<(grep -ow 'FPMSR_[A-Z_]*' include/fpmsr.h | sort -u)
	sed -E 's/(.*) (".*")/_Static_assert(!__builtin_strcmp(\1, \2), "\1");/; t
		s/(.*) (.*)/_Static_assert(\1 == \2, "\1");/' "$BATS_TEST_TMPDIR/constants" |
		gcc -include include/fpmsr.h -fsyntax-only -x c -
}

@test "the module builds without a warning under W=1 and sparse" {
	local source=$BATS_TEST_TMPDIR/source sparse=1

	# Linux 7 wants a newer sparse than Debian 12's.
	[[ $KERNEL != 7 ]] || sparse=0
	run build "$source" W=1 C="$sparse"
	echo "$output"
	((status == 0))
	[[ -s $source/fpmsr.ko ]]
	run ! grep -iE ':[0-9]+: (warning|error)|^(warning|error): (modpost|.*kmod)|objtool|sparse' <<<"$output"
}

@test "a broken toolchain is not taken for an old kernel" {
	local source=$BATS_TEST_TMPDIR/source

	run build "$source" KCFLAGS='-include absent.h'
	((status != 0))
	[[ $output == *absent.h* && ! -e $source/kmod/probed.h ]]
}
