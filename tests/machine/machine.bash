# SPDX-License-Identifier: GPL-2.0
# For bats: one machine for a whole file. Load this, then call machine_start in setup_file and
# machine_stop in teardown_file.

MACHINE_SCRIPTS=$(realpath "${BASH_SOURCE[0]%/*}")

# machine_start [OPTION...]: exports MACHINE_DIR and, unless --out is given, OUT.
machine_start() {
	MACHINE_DIR=$(mktemp -d "$BATS_FILE_TMPDIR/machine.XXXXXX")
	export MACHINE_DIR OUT=$MACHINE_DIR/out
	"$MACHINE_SCRIPTS/start" "$MACHINE_DIR" --owner $$ "$@"
}

# guest 'SHELL LINE'
guest() {
	"$MACHINE_SCRIPTS/exec" "$MACHINE_DIR" "$*"
}

machine_stop() {
	[[ -z ${MACHINE_DIR-} ]] || "$MACHINE_SCRIPTS/stop" "$MACHINE_DIR"
}

# amount SHORT LONG
amount() {
	if [[ ${FPMSR_LONG-} == 1 ]]; then echo "$2"; else echo "$1"; fi
}

only_in_the_long_form() {
	(($(amount 0 1))) || skip "long form only"
}
