# SPDX-License-Identifier: GPL-2.0
# Places and helpers that every script of the test machine needs.
# shellcheck disable=SC2034 # The scripts that source this file use its variables.

machine=$(realpath "${BASH_SOURCE[0]%/*}/..")
checkout=${machine%/tests/machine}
build=$checkout/build/machine
cache=$(realpath -m "${FPMSR_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/fpmsr}")
PATH=$PATH:/usr/sbin:/sbin

# Kept apart from any status that a guest command is likely to give.
readonly EXIT_KERNEL_REPORT=123 EXIT_TIMEOUT=124 EXIT_MACHINE=125

note() {
	echo "test machine: $*" >&2
}

die() {
	note "$@"
	exit "$EXIT_MACHINE"
}

# locked FILE COMMAND...: run COMMAND in a subshell, one at a time for each FILE.
locked() (
	mkdir -p "${1%/*}"
	exec {lock}>"$1"
	flock "$lock"
	"${@:2}"
)

# logged FILE COMMAND...: show COMMAND's output only if it fails.
logged() {
	local status

	# In an "if", errexit would be off for the whole of COMMAND.
	set +e
	(
		set -e
		"${@:2}"
	) >"$1" 2>&1 </dev/null
	status=$?
	set -e
	((status == 0)) && return
	tail -n 40 "$1" >&2
	die "failed; the whole log is $1"
}
