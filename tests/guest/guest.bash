# SPDX-License-Identifier: GPL-2.0
# For the bats files that run the live check in the test machine.

load "${BASH_SOURCE[0]%/*}/../common"
load "${BASH_SOURCE[0]%/*}/../machine/machine"

# boot MODEL [OPTION...]: in place of the file's last machine.
boot() {
	machine_stop
	machine_start ${FPMSR_KERNEL:+--kernel "$FPMSR_KERNEL"} --timeout "$(amount 300 3000)" \
		--model "$@"
}

# check STATUS 'ARGUMENTS' ['FAULTS']: the JSON goes to $output.
check() {
	expect "$1" guest "fault ${3:-none}; fpmsr-check $2 --json"
}

# both_are VERDICTS: of PAPI_SP_OPS and PAPI_DP_OPS.
both_are() {
	same "$(verdicts PAPI_SP_OPS)" "$1"
	same "$(verdicts PAPI_DP_OPS)" "$1"
}

is_healthy() {
	both_are 'ok [0,1]'
	same "$(json '[.source, .read_through]')" '["emulated",["msr","perf","papi"]]'
	same "$(guest 'cat /proc/sys/kernel/nmi_watchdog')" 1
}

nothing_is_ok() {
	same "$(json '[.findings[].verdict] - ["unavailable"] | unique')" '["not-measured"]'
	contains "$(json '.findings[].cause')" "$1"
}

# The command for fpmsr-check on Debian 13's PAPI and libpfm4, which need that release's libc.
with_later_papi() {
	local libraries

	libraries=$(tests/machine/path trixie)/usr/lib/x86_64-linux-gnu
	echo "LD_LIBRARY_PATH=$libraries $libraries/ld-linux-x86-64.so.2 build/fpmsr-check"
}

# A line's start that puts the newest perf first in PATH.
with_later_perf() {
	echo "PATH=$(dirname "$(tests/machine/path perf)"):\$PATH"
}

# libpapi_with 'C CODE': the installed libpapi with that in front of it, as $OUT/libpapi.so.
libpapi_with() {
	gcc -shared -fPIC -x c - -Wl,--no-as-needed -lpapi -o "$OUT/libpapi.so" <<<"$1"
}

# Gives the machine Debian 13's LIKWID, for good.
install_likwid() {
	guest "modprobe msr; mount -t overlay -o lowerdir=/usr:$(tests/machine/path trixie)/usr trixie /usr"
}
