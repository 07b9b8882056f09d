#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# profiler on real tools, with the commands that docs/count.md gives.
# shellcheck disable=SC2016,SC2154 # the guest expands; bats sets stderr

load guest

setup_file() { boot zen1; }
teardown_file() { machine_stop; }

# The last test boots a machine of its own, which teardown_file cannot see.
teardown() { [[ $BATS_TEST_DESCRIPTION != LIKWID* ]] || machine_stop; }

# profiler STATUS 'ARGUMENTS'
profiler() {
	expect "$1" guest "fpmsr-check profiler --json --metric DP_OPS $2"
}

@test "perf stat is exact" {
	profiler 0 '--read "(\S+) +rf003" -- perf stat -e rf003:u {}'
	same "$(finding DP_OPS '.tool, .verdict')" 'profiler ok'
}

@test "perf stat is an estimate once its events are multiplexed" {
	only_in_the_long_form
	profiler 0 '--read "(\S+) +rf003" -- perf stat -e rf003:u,r0103,r0203,r0403 {}'
	same "$(finding DP_OPS .verdict)" estimated
}

@test "a PAPI program is right, and its other preset is not" {
	profiler 0 '-- build/examples/papi-count PAPI_DP_OPS {}'
	same "$(finding DP_OPS .verdict)" ok
	profiler 1 '-- build/examples/papi-count PAPI_FP_OPS {}'
	same "$(witness DP_OPS)" 'sp-add-256 0 8'
}

@test "a script with one wrong weight gets a witness" {
	cat >"$OUT/flops" <<-'END'
		#!/bin/sh
		perf stat -x , -e r7003:u,r8003:u "$@" 2>&1 | awk -F , '{ sum += NR * $1 } END { print sum }'
	END
	chmod +x "$OUT/flops"
	profiler 1 '-- $OUT/flops {}'
	same "$(finding DP_OPS .verdict) $(witness DP_OPS)" 'mis-mapped dp-fma-256 8 16'
}

@test "a tool that fails or prints no number is not judged, and no shell reads the command" {
	profiler 77 '-- false {}'
	contains "$(finding DP_OPS .cause)" 'the tool failed'
	profiler 77 '-- env "A=\$(touch $OUT/expanded)" {}'
	contains "$(finding DP_OPS .cause)" 'printed no number'
	[[ ! -e $OUT/expanded ]]
}

@test "LIKWID's rate is right to the digits that it prints" {
	only_in_the_long_form
	boot skx --no-avx512
	install_likwid
	profiler 0 '--read "^DP \[MFLOP/s\],([^,]+)" --seconds "RDTSC\) \[s\],([^,]+)" --scale 1e6 \
		-- likwid-perfctr -f -O -C 0 -g FLOPS_DP {}'
	same "$(finding DP_OPS .verdict)" ok
}
