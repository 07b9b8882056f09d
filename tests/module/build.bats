#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# The module's sources, without a machine.

load module

setup() {
	cd "$BATS_TEST_DIRNAME/../.." || return
}

# The files that an installed source tree has.
copy_sources() {
	mkdir "$1"
	cp --parents -t "$1" Kbuild dkms.conf include/* kmod/*.[ch] kmod/probes/*.c
	rm -f "$1/kmod/probed.h"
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
	local source=$BATS_TEST_TMPDIR/source

	copy_sources "$source"
	run env -u MAKEFLAGS make -s -j "$(nproc)" -C "$(tests/machine/path kdir "$KERNEL")" \
		M="$source" W=1 C=1 CONFIG_DEBUG_INFO_BTF_MODULES= modules
	echo "$output"
	((status == 0))
	[[ -s $source/fpmsr.ko && -z $output ]]
}

@test "a broken toolchain is not taken for an old kernel" {
	local source=$BATS_TEST_TMPDIR/source

	copy_sources "$source"
	run env -u MAKEFLAGS make -s -C "$(tests/machine/path kdir "$KERNEL")" M="$source" \
		KCFLAGS='-include absent.h' modules
	((status != 0))
	[[ $output == *absent.h* && ! -e $source/kmod/probed.h ]]
}
