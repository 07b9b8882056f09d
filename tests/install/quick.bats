#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# `make install` into a staging folder. long/ installs for real, in the test machine.

bats_require_minimum_version 1.5.0

make_into() {
	make -s -C "$BATS_TEST_DIRNAME/../.." BUILD="${BUILD:-build}" PREFIX=/opt/fp DESTDIR="$1" "$2"
}

setup_file() {
	export prefix="$BATS_FILE_TMPDIR/a stage/opt/fp"
	export PATH=$prefix/bin:$PATH
	make_into "$BATS_FILE_TMPDIR/a stage" install
}

# options_of [COMMAND]
options_of() {
	fpmsr-check "$@" --help | grep -oP '^  (-., |    )\K--[a-z-]+'
}

commands() {
	fpmsr-check --help | grep -oP '^  \K[a-z]+'
}

# completions WORD...: what Tab offers for the last word.
completions() {
	local COMP_WORDS=(fpmsr-check "$@") COMP_CWORD=$# COMPREPLY

	# shellcheck source=completion/fpmsr-check.bash
	source "$prefix/share/bash-completion/completions/fpmsr-check"
	_fpmsr_check fpmsr-check "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
	printf '%s\n' "${COMPREPLY[@]}"
}

@test "everything lands under DESTDIR and PREFIX, with the version of dkms.conf" {
	version=$(sed -n 's/^PACKAGE_VERSION="\(.*\)"/\1/p' "$prefix"/src/fpmsr-*/dkms.conf)
	[[ $(fpmsr-check --version) == "fpmsr-check $version" ]]
	cd "$BATS_FILE_TMPDIR/a stage"
	diff <(find . -type f ! -path "./opt/fp/src/fpmsr-$version/*" -printf '%m %P\n' | sort) - <<-EOF
		644 opt/fp/include/fpmsr.h
		644 opt/fp/share/bash-completion/completions/fpmsr-check
		644 opt/fp/share/man/man1/fpmsr-check.1
		755 opt/fp/bin/fpmsr-check
	EOF
}

@test "the installed header compiles alone" {
	cc -Wall -Werror -fsyntax-only -x c "$prefix/include/fpmsr.h"
}

@test "the installed module source holds no build product, and builds" {
	cp -r "$prefix"/src/fpmsr-* "$BATS_TEST_TMPDIR/source"
	[[ -z $(find "$BATS_TEST_TMPDIR/source" -name '*.o' -o -name '.*' -o -name probed.h) ]]
	kdir=$("$BATS_TEST_DIRNAME/../machine/path" kdir 6.1)
	MAKEFLAGS='' make -s -j2 -C "$kdir" M="$BATS_TEST_TMPDIR/source" modules
	[[ -s $BATS_TEST_TMPDIR/source/fpmsr.ko ]]
}

@test "uninstall removes every file" {
	make_into "$BATS_TEST_TMPDIR" install
	[[ $(find "$BATS_TEST_TMPDIR" -type f) ]]
	make_into "$BATS_TEST_TMPDIR" uninstall
	[[ -z $(find "$BATS_TEST_TMPDIR" -mindepth 1 \( -type f -o -name '*fpmsr*' \)) ]]
}

@test "the manual names every command, and exactly the options that --help prints" {
	manual=$(sed 's/\\-/-/g' "$prefix/share/man/man1/fpmsr-check.1")
	diff <(grep -oP -- '--[a-z][a-z-]+' <<<"$manual" | sort -u) \
		<(for command in '' $(commands); do options_of ${command:+"$command"}; done | sort -u)
	for command in $(commands); do
		grep -qE "^\.BR? $command( |$)" <<<"$manual"
	done
}

@test "completion offers every command, and exactly each one's options" {
	[[ $(commands) == *numerics* ]]
	diff <(completions '') <(commands)
	for command in '' $(commands); do
		diff <(completions ${command:+"$command"} --) <(options_of ${command:+"$command"})
	done
}

@test "completion offers values and files where they fit" {
	cd "$BATS_TEST_TMPDIR"
	touch 'my table.csv'
	[[ $(completions --fail-on miscounts,o) == miscounts,odd-cpu ]]
	[[ $(completions --metric = PAPI_DP) == PAPI_DP_OPS ]]
	[[ $(completions work dp-add-sc) == dp-add-scalar* ]]
	[[ $(completions count -- ls my) == *'my table.csv' ]]
	[[ $(completions --mapping my) == 'my table.csv' ]]
	[[ $(completions audit --json my) == 'my table.csv' ]]
	[[ -z $(completions -C '') ]]
}

@test "completion offers exactly the checks that numerics runs" {
	diff <(completions numerics --function '' | sort) \
		<(fpmsr-check numerics --json | jq -r '.numerics[].check' | sort -u)
}

@test "a compiler before GCC 16 is refused, with the remedy" {
	run -2 make -s -C "$BATS_TEST_DIRNAME/../.." BUILD="$BATS_TEST_TMPDIR" CC=gcc-12 user
	[[ $output == *'needs GCC 16 or later, which gcc-12 is not'*PATH* ]]
}
