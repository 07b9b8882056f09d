#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# The live check on each of the other CPUs.
# shellcheck disable=SC2016,SC2154 # the guest expands; bats sets stderr

load guest

teardown() { machine_stop; }

# Under the table that --fix writes, the real libpapi counts METRIC... exactly.
fix_makes_right() {
	check 0 '--force --fix $OUT/fixed.csv'
	contains "$stderr" "PAPI_CSV_EVENT_FILE=$OUT/fixed.csv"
	same "$(verdicts "$1") $(json .mended.status)" 'unavailable [0,1] 0'
	expect 0 guest 'PAPI_CSV_EVENT_FILE=$OUT/fixed.csv fpmsr-check --json'
	same "$(json '[.read_through, [.findings[].fix | values]]')" '[["msr","perf","papi"],[]]'
	for metric; do
		same "$(verdicts "$metric")" 'ok [0,1]'
	done
}

@test "one odd CPU of eight is named on every run" {
	boot zen1 --cpus 8
	for fault in dead high swap; do
		for cpu in $(amount '2 7' '0 1 2 3 4 5 6 7'); do
			check 1 '--metric dp_ops' "$fault:$cpu"
			same "$(json '[.findings[] | select(.verdict != "ok") | [.verdict, .layer, .cpus, .odd_cpu]]')" \
				"[[\"miscounts\",\"hardware\",[$cpu],true]]"
		done
	done
}

@test "Ice Lake-SP is healthy" {
	boot icx
	check 1 ''
	is_healthy
}

@test "where AVX-512 cannot run, a fault there is pointed out and a fix keeps its term" {
	boot skx --no-avx512
	sed '11s/N0|8|/N0|4|/' tests/data/papi.csv >"$OUT/wide.csv"
	check 1 '--mapping $OUT/wide.csv'
	contains "$(finding PAPI_DP_OPS '(.verdict, .cause)')" 'ok by the documents it is wrong on dp-add-512'
	contains "$(finding PAPI_VEC_DP .fix)" 512B_PACKED_DOUBLE
	same "$(json .not_covered)" '["512-bit"]'
}

@test "on Ivy Bridge, replays within a tenth pass and more are not measured" {
	boot ivb
	check 0 '--metric sp_ops,dp_ops'
	is_healthy
	contains "$(finding PAPI_DP_OPS .cause)" speculative
	check 77 '--metric dp_ops' replay:20
	nothing_is_ok 'more than 10% high'
	check 1 '--metric dp_ops --fail-on odd-cpu' dead:1
	same "$(verdicts PAPI_DP_OPS)" 'ok [0]; miscounts hardware [1]'
	check 77 '--metric dp_ops' filter
	nothing_is_ok 'likely the hypervisor filters it'
}

@test "where TSX has counter 3, no count is lost on it" {
	boot skx-tsx
	check 0 '--metric sp_ops,dp_ops'
	is_healthy
	same "$(json .notes)" '[]'
}

@test "Sapphire Rapids gets a table that works" {
	boot spr
	check 0 ''
	same "$(verdicts FP_ARITH_INST_RETIRED2:512B_PACKED_HALF) $(json .not_covered)" 'ok [0,1] []'
	fix_makes_right PAPI_SP_OPS PAPI_DP_OPS PAPI_FP_OPS
}

@test "Zen 4 gets a table that works, and no precision that it cannot tell" {
	boot zen4
	check 0 ''
	same "$(verdicts RETIRED_SSE_AVX_FLOPS:BFLOAT_MAC_FLOPS) $(json .not_covered)" 'ok [0,1] []'
	fix_makes_right PAPI_FP_OPS PAPI_FP_INS PAPI_FMA_INS
	same "$(verdicts PAPI_DP_OPS)" 'unavailable [0,1]'
}

@test "Zen 2's FP_INS may count moves" {
	boot zen2
	check 0 ''
	same "$(verdicts PAPI_FP_INS)" 'ok [0,1]'
}

@test "on Zen 3 a DP metric is limited" {
	boot zen3
	sed s/DOUBLE_ALL/ALL/ tests/data/zen/FLOPS_DP.txt >"$OUT/FLOPS_DP.txt"
	check 0 '--mapping $OUT/FLOPS_DP.txt'
	same "$(verdicts 'DP [MFLOP/s]')" 'limited [0,1]'
}

@test "Zen 5's raw events are ok, and its presets wait for a later libpfm4" {
	boot zen5
	check 0 ''
	both_are 'unavailable [0,1]'
	contains "$(finding PAPI_DP_OPS .cause)" 'libpfm4 does not know this CPU'
	same "$(verdicts RETIRED_SSE_AVX_FLOPS:ANY:FLOP_TYPE_PACKED_DOUBLE)" 'ok [0,1]'
	expect 0 guest 'fpmsr-check --fix $OUT/useless.csv'
	contains "$output" 'is an unchanged copy'
	[[ $output != *PAPI_CSV* ]]
	check 0 --matrix
	expect 0 guest 'fpmsr-check info --json'
	same "$(json '[.obstacles[].topic]')" '["hypervisor","libpfm4","tool"]'
	expect 77 guest "$(with_later_papi) --metric sp_ops,dp_ops --fix \$OUT/zen5.csv"
	expect 0 guest "PAPI_CSV_EVENT_FILE=\$OUT/zen5.csv $(with_later_papi) --tool papi --json"
	is_healthy
}

@test "each type of core on a hybrid part has its own findings" {
	boot hybrid --cpus 4
	check 0 ''
	same "$(json '[.findings[] | select(.verdict == "ok") | [.pmu, .cpus]] | unique')" \
		'[["crestmont",[2,3]],["redwood_cove",[0,1]]]'
	check 1 '' dead:3
	same "$(verdicts FP_FLOPS_RETIRED.FP64)" 'ok [2]; miscounts hardware [3]'
}

@test "without AVX the legacy forms run" {
	boot noavx
	check 0 '--metric sp_ops,dp_ops'
	is_healthy
	same "$(json .not_covered)" '["256-bit","FMA","512-bit"]'
}

@test "Haswell has nothing to count with" {
	boot haswell
	check 77 ''
	nothing_is_ok 'no event that counts FP'
}

@test "without a PMU nothing is ok" {
	boot nopmu
	check 77 ''
	nothing_is_ok 'no PMU'
	expect 0 guest 'fpmsr-check info'
	contains "$output" $'no PMU for this CPU\n      remedy: run on bare metal'
	contains "$output" ': no counters, '
	expect 0 guest 'fpmsr-check info --json'
	same "$(json '[.source, .pmus[].free_counters]')" '["none",0]'
	expect 77 guest 'fpmsr-check discover'
}

@test "the installed and the mended table read as libpapi reads them, on every x86 block" {
	only_in_the_long_form
	boot nopmu
	expect 0 guest build/tests/unit/libpapi
	same "$(grep -c 'definitions on .* PMUs agree' <<<"$output")" 2
}
