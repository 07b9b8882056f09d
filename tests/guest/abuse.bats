#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# The checker on a node that is busy, hostile or changing under it.
# shellcheck disable=SC2016 # the guest expands

load guest

setup_file() { boot zen1; }
teardown_file() { machine_stop; }

# abuse SCENARIO SHORT LONG: see the script of that name. The debug kernel is far slower.
abuse() {
	local runs

	runs=$(amount "$2" "$3")
	[[ ${FPMSR_KERNEL-} != debug ]] || runs=$((runs / 20 + 1))
	expect 0 guest "tests/guest/abuse $1 $runs"
	echo "# $1: $output" >&3
}

@test "beside FP hogs and perf there is no false alarm, and the neighbours count exactly" {
	abuse neighbours 4 1000
}

@test "a fault is found under the same load" {
	abuse fault_under_load 1 50
}

@test "eight checkers at once agree" {
	abuse crowd 1 10
}

@test "SIGKILL at any point leaves nothing behind" {
	abuse killed 8 200
}

@test "rmmod, hotplug and changes of affinity during a run give no false alarm" {
	abuse upheaval 3 90
}

@test "with all counters pinned by others nothing is measured" {
	expect 77 guest 'fault none; perf stat -a -e r76:D,r76:D,r76:D,r76:D,r76:D -o /dev/null -- \
		sh -c "fpmsr-check --metric dp_ops --json; echo \$? >/tmp/status"; exit $(</tmp/status)'
	nothing_is_ok 'counters'
}

@test "another tool's counters are left alone" {
	for _ in 1 2 3; do
		check 0 '--metric dp_ops'
		check 77 '--metric dp_ops' foreign:1
		same "$(verdicts PAPI_DP_OPS)" 'ok [0]; not-measured [1]'
		contains "$(guest 'fpmsr-check info >&2; pmu-state' 2>/dev/null)" 'cpu1 foreign intact'
	done
	check 77 '' 'foreign:0 foreign:1'
	nothing_is_ok 'another tool'
	same "$(guest 'pmu-state | grep -c "foreign intact"; fault none')" 2
}

@test "a selector that a killed tool left is named, and the command that is given clears it" {
	for prepare in : 'rmmod fpmsr'; do
		for leftover in '0xc0010208 0x43003c' '0xc001020a 0xf004000ff'; do
			expect 77 guest "fault none; modprobe msr; $prepare; wrmsr -p 1 $leftover
				fpmsr-check --metric dp_ops --json"
			same "$(verdicts PAPI_DP_OPS)" 'ok [0]; not-measured [1]'
			cause=$(finding PAPI_DP_OPS .cause)
			contains "$cause" "MSR ${leftover/ / is })"
			expect 0 guest "${cause##*clears it: }; fpmsr-check --metric dp_ops
				status=\$?; [[ -d /sys/module/fpmsr ]] || insmod \$FPMSR_KO; exit \$status"
		done
	done
}

@test "where MSR accesses fault, the check goes on through perf" {
	check 0 '--metric dp_ops' msr-fault
	same "$(json .read_through)" '["perf","papi"]'
}
