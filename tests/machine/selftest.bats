#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# The test machine itself: unmodified perf counts guest/known-loop.S exactly.

bats_require_minimum_version 1.5.0
load machine

setup_file() {
	machine_start --no-module
}

teardown_file() {
	machine_stop
}

# counts CPU EVENT...: what perf reads for the known loop on that CPU.
counts() {
	guest "taskset -c $1 perf stat -x, $(printf -- '-e %s:u ' "${@:2}") known-loop" 2>&1 |
		cut -d, -f1 | xargs
}

@test "Zen 1 counts FLOPs by precision, and instructions by unit" {
	[ "$(counts 0 r0f03 rf003)" = "4000 9000" ]
	[ "$(counts 1 r04cb r01cb r0102)" = "5000 3000 1000" ]
}

@test "Skylake-SP counts instructions by width, and an FMA twice" {
	machine_start --no-module --model skx
	[ "$(counts 0 r01c7 r08c7 r10c7 r20c7)" = "1000 1000 2000 0" ]
	machine_stop
}

@test "a fault can be switched on for one CPU, and off again" {
	guest 'fault swap:0 high:1'
	[ "$(counts 0 r0f03 rf003)" = "9000 4000" ]
	[ "$(counts 1 r0f03 rf003)" = "4020 9045" ]
	guest 'fault unpaired-zero'
	[ "$(counts 1 rf003 r04cb)" = "0 5000" ]
	guest 'fault none'
	[ "$(counts 1 r0f03 rf003)" = "4000 9000" ]
	run -1 guest 'fault dead:2'
}

@test "perf tramples a foreign counter, and pmu-state shows it" {
	guest 'fault foreign:1; pmu-state | grep -x "cpu1 foreign intact"'
	counts 1 r04cb
	guest 'pmu-state | grep -x "cpu1 foreign overwritten" && fault none'
}

@test "output, errors, status and files come back apart" {
	# shellcheck disable=SC2016 # The guest expands this.
	run -7 --separate-stderr guest 'echo out; echo err >&2; echo file >$OUT/name; exit 7'
	[ "$output" = out ]
	# shellcheck disable=SC2154 # bats sets it.
	[ "$stderr" = err ]
	[ "$(<"$OUT/name")" = file ]
}

@test "a kernel report and a time-out each have their own status" {
	machine_start --no-module --timeout 2
	run -123 guest 'echo "<4>WARNING: planted" >/dev/kmsg'
	run -124 guest 'sleep 60'
	run -123 machine_stop
}
