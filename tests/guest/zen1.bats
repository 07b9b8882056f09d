#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# The live check on Zen 1, healthy and with each fault.
# shellcheck disable=SC2016,SC2154 # the guest expands; bats sets stderr

load guest

setup_file() { boot zen1; }
teardown_file() { machine_stop; }

@test "SP and DP are right, and Debian's FP_INS counts FLOPs" {
	check 1 ''
	is_healthy
	same "$(verdicts PAPI_FP_INS)" 'mis-mapped mapping [0,1]'
	same "$(witness PAPI_FP_INS)" 'dp-add-256 1 4'
	contains "$(finding PAPI_FP_INS .cause)" 'counts FLOPs'
	contains "$(sed -n "$(finding PAPI_FP_INS .line)p" "$(finding PAPI_FP_INS .file)")" PAPI_FP_INS
	same "$(json '[.not_covered, (.matrix | length)]')" '[["512-bit"],1]'
}

@test "the text has one line for each metric, and nothing that differs between hosts" {
	expect 0 guest 'fault none; fpmsr-check --metric sp_ops,DP_OPS'
	contains "$output" $'\n  PAPI_DP_OPS  ok            CPU 0-1\n'
	contains "$output" 'Source:       emulated'
	same "$(guest 'hostname other; fpmsr-check --metric sp_ops,DP_OPS')" "$output"
}

@test "where perf does not pair counters, perf is blamed and Merge is named" {
	for fault in unpaired-clip unpaired-zero; do
		check 1 '--metric dp_ops --matmul 5' $fault
		same "$(verdicts PAPI_DP_OPS)" 'miscounts perf [0,1]'
		contains "$(finding PAPI_DP_OPS .cause)" 'likely perf does not pair the counter with a Merge'
		contains "$(finding PAPI_DP_OPS .cause)" "Linux $(guest 'uname -r') should"
	done
	same "$(json '[.matmul[] | select(.workload == "dp") | [.read_through, .high]]')" \
		'[["msr",250],["perf",0],["papi",0]]'
}

@test "counts that are wrong only through perf are perf's" {
	check 1 '--metric sp_ops,dp_ops' perf-only
	both_are 'miscounts perf [0,1]'
}

@test "stray overcounts and wrapping counters raise no alarm" {
	check 0 '--metric sp_ops,dp_ops,fp_ops' 'errata:50 wrap'
	is_healthy
}

@test "a PMU that reads zero passes nothing" {
	check 77 '' zero
	nothing_is_ok 'reads zero'
}

@test "a wrong umask is found with its line, and another spelling of the right one is ok" {
	check 0 '--mapping tests/data/papi.csv --metric sp_ops,dp_ops'
	is_healthy
	sed '5s/:DP_MULT_FLOPS/:SP_MULT_FLOPS/' tests/data/papi.csv >"$OUT/wrong.csv"
	check 1 '--mapping $OUT/wrong.csv --metric dp_ops --fix $OUT/right.csv'
	same "$(finding PAPI_DP_OPS '(.verdict, .line, .witness)')" 'mis-mapped 5 dp-mul-256'
	expect 0 guest 'PAPI_CSV_EVENT_FILE=$OUT/right.csv fpmsr-check --metric sp_ops,dp_ops --json'
	is_healthy
}

@test "a preset that does not fit beside the watchdog is mis-mapped" {
	sed '5s/:DP_MULT_FLOPS/,RETIRED_SSE_AVX_OPERATIONS&/' tests/data/papi.csv >"$OUT/three.csv"
	check 1 '--mapping $OUT/three.csv --metric dp_ops'
	contains "$(finding PAPI_DP_OPS '(.cause, .fix)')" 'do not fit the 5 free counters together, so PAPI cannot start it PRESET,'
}

@test "a table in use that PAPI cannot load is a fault, and is written so that it can" {
	sed 's/$/\r/' tests/data/papi.csv >"$OUT/crlf.csv"
	expect 1 guest 'PAPI_CSV_EVENT_FILE=$OUT/crlf.csv fpmsr-check --metric dp_ops --fix $OUT/lf.csv'
	contains "$output" 'PAPI does not load this file as saved'
	cmp tests/data/papi.csv "$OUT/lf.csv"
	expect 0 guest 'PAPI_CSV_EVENT_FILE=$OUT/lf.csv fpmsr-check --metric dp_ops'
}

@test "a table in use with CRLF is a fault even where PAPI cannot be asked" {
	sed 's/$/\r/' tests/data/papi.csv >"$OUT/crlf.csv"
	expect 1 guest 'echo 3 >/proc/sys/kernel/perf_event_paranoid
		PAPI_CSV_EVENT_FILE=$OUT/crlf.csv fpmsr-check --metric dp_ops --json; s=$?
		echo 2 >/proc/sys/kernel/perf_event_paranoid; exit $s'
	contains "$(finding PAPI_DP_OPS .cause)" 'its lines end in CRLF'
}

@test "a stray CR in a table in use costs only what PAPI loses by it" {
	sed '1s/$/\r/; 5s/$/\r/' tests/data/papi.csv >"$OUT/cr.csv"
	expect 1 guest 'PAPI_CSV_EVENT_FILE=$OUT/cr.csv fpmsr-check --metric sp_ops,dp_ops --json'
	same "$(verdicts PAPI_SP_OPS); $(verdicts PAPI_DP_OPS)" 'ok [0,1]; mis-mapped mapping [0,1]'
}

@test "a LIKWID group is judged on the counters" {
	check 1 '--mapping tests/data/zen/FLOPS_DP.txt' dead:0
	same "$(verdicts 'DP [MFLOP/s]')" 'miscounts hardware [0]; ok [1]'
}

@test "at perf_event_paranoid=3 the verdicts stand, and PAPI's absence is explained" {
	check 1 ''
	before=$(json '[.findings[] | [.metric, .verdict]]')
	expect 1 guest 'echo 3 >/proc/sys/kernel/perf_event_paranoid; fpmsr-check --json; s=$?
		fpmsr-check info >&2; echo 2 >/proc/sys/kernel/perf_event_paranoid; exit $s'
	same "$(json '[.findings[] | [.metric, .verdict]]')" "$before"
	same "$(json .read_through)" '["msr","perf"]'
	same "$(json '.summary.tools[0].flops')" unavailable
	contains "$(json '.summary.tools[0].advice')" 'set kernel.perf_event_paranoid=2'
	contains "$stderr" 'PAPI disables itself ('
	contains "$stderr" 'remedy: set kernel.perf_event_paranoid=2'
}

@test "without the module it works through perf, and says so" {
	expect 1 guest 'rmmod fpmsr; fault dead:1; fpmsr-check --metric dp_ops --json; s=$?
		fpmsr-check info >&2; insmod $FPMSR_KO; exit $s'
	same "$(verdicts PAPI_DP_OPS)" 'ok [0]; miscounts hardware-or-perf [1]'
	same "$(json .read_through)" '["perf","papi"]'
	contains "$stderr" 'fpmsr.ko is not loaded, so counts come through perf alone'
	contains "$stderr" 'insmod fpmsr.ko'
}

@test "the matrix shows every kind of work and any event" {
	expect 0 guest 'fault none; fpmsr-check -C 1 --metric dp_ops --event RETIRED_INSTRUCTIONS --event r04cb'
	grep -qE '^dp-fma-256 +8 +1.2 +1$' <<<"$output"
	grep -qE '^x87-add-scalar \* +0 +1.2 +0$' <<<"$output"
	expect 2 guest 'fpmsr-check --event NO_SUCH_EVENT'
}

@test "matrix products count exactly 2 N^3 through each path" {
	check 0 '--metric sp_ops,dp_ops --matmul 37'
	same "$(json '.matmul | length')" 18
	same "$(json '[.matmul[] | select(.expected > 0) | [.metric, .workload, .expected]] | unique')" \
		'[["PAPI_DP_OPS","dp",101306],["PAPI_SP_OPS","sp",101306]]'
	same "$(json '.matmul | all([.high, .low, .average] - [.expected] == [])')" true
}
