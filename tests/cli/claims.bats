#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# audit on the kinds of file that sites write, in every format.
# shellcheck disable=SC2154 # bats sets stderr

load ../common

setup() {
	scratch=$BATS_TEST_TMPDIR
	cd tests/inputs || return
}

# group_says 'METRIC LINE' 'VERDICT [FIX]': on Skylake-SP's four DP events, in a group of no precision.
group_says() {
	{ sed -n '/^EVENTSET/,/^METRICS/p' skylakeX/FLOPS_DP_SSE.txt && echo "$1"; } >"$scratch/G.txt"
	run --separate-stderr fpmsr-check audit --json --cpu skx "$scratch/G.txt"
	same "$1: $(json '[.findings[] | .verdict + if .fix then " fix" else "" end] | join(",")')" "$1: $2"
}

@test "each kind of fault gets its verdict and its cause" {
	while IFS='|' read -r arguments metric expected cause; do
		# shellcheck disable=SC2086 # split on purpose
		run --separate-stderr fpmsr-check audit --json $arguments
		same "$metric: $(finding "$metric" '(.verdict, .witness, .expected, .observed, (.fix | length > 0))')" \
			"$metric: $expected"
		contains "$(finding "$metric" .cause)" "$cause"
	done <<-'END'
		dot.csv|PAPI_DP_OPS|mis-mapped true|a modifier changes
		unloadable.csv|PAPI_DP_OPS|mis-mapped true|PAPI drops it
		skylakeX/FLOPS_DP_IPC.txt|DP [MFLOP/s]|mis-mapped true|multiplied by a ratio
		skylakeX/FLOPS_DP_SSE.txt|SSE DP [MFLOP/s]|ok false|
		user-events.csv|MY_DP_OPS|mis-mapped dp-add-256 4 1 true|instructions
		skylakex/lpm.json|lpm_fpu_256_double_flops|mis-mapped dp-add-256 4 8 true|it needs 4
		--cpu icx raw-with-flags.json|GFLOPs|mis-mapped dp-add-512 8 1 true|r5360c7 has weight 1
		--cpu zen2 intel-codes-on-amd.json|GFLOPs|mis-mapped true|Intel's FP event
		--cpu icx collector.json|flops_dp|mis-mapped dp-add-512 8 0 false|instructions, an FMA as two, of scalar/256-bit DP
		zen5/FULL_COUNTERS.txt|DP [MFLOP/s]|ok false|in perf mode it is multiplexed
		westmere/ASSUMED.txt|DP [MFLOP/s] (DP assumed)|limited sp-add-128 0 2 false|its name assumes
		haswell/WIDE.txt|Packed DP [MFLOP/s]|not-measured false|Haswell cannot count FLOPs
		--cpu hsw haswell.csv|PAPI_DP_OPS|unavailable false|Haswell cannot count FLOPs
	END
}

@test "seven spellings of a wrong rate are all found, and mended" {
	expect 1 fpmsr-check audit --json skylakeX/FLOPS_DP_NAMES.txt --fix "$scratch/FLOPS_DP.txt"
	same "$(json '[.findings[].verdict] | group_by(.) | map(length)')" '[7,1]'
	expect 0 fpmsr-check audit --cpu skx "$scratch/FLOPS_DP.txt"
}

@test "a name's claim is read from its words, and what is open gets no fix" {
	sum='(PMC0+2*PMC1+4*PMC2+8*PMC3)'
	group_says "dpmflops 1E-6*$sum/time" ok
	group_says "dpmflops 1E-9*$sum/time" 'mis-mapped fix'
	group_says "spmflops 1E-6*$sum/time" 'mis-mapped fix'
	group_says "flops_dp 1E-9*$sum/time" ok
	group_says "flops_dp $sum" ok
	group_says 'flops_dp 1E-9*(PMC0+PMC1)/time' mis-mapped
	group_says "Double precision GFlop/s 1E-9*$sum/time" ok
	group_says 'AVX-512 DP [TFLOP/s] 1E-12*8*PMC3/time' ok
	group_says "MFLOP/s 1E-6*$sum/time" ok
	group_says 'MFLOP/s 1E-6*(PMC0+PMC1)/time' mis-mapped
	group_says 'Narrow DP [MFLOP/s] 1E-6*(PMC0+2*PMC1)/time' not-measured
	group_says 'Narrow DP [MFLOP/s] 1E-6*(PMC0+PMC1)/time' mis-mapped
	group_says "DP FLOP/cycle $sum/FIXC0" mis-mapped
	group_says "IpFLOP FIXC0/$sum" ok
	group_says 'Retired [M] 1E-6*FIXC0' ''
}

@test "a metric that claims nothing is listed with what it counts, and changes no status" {
	sed 's|^SSE DP.*|Work 3*(PMC0+2*PMC1)/time|' skylakeX/FLOPS_DP_SSE.txt >"$scratch/G.txt"
	expect 0 fpmsr-check audit --json --fail-on not-measured --cpu skx "$scratch/G.txt"
	contains "$(finding Work '(.verdict, .cause)')" \
		'not-measured its name makes no claim to judge; it counts 3 x FLOPs of scalar/128-bit DP, per second'
}

@test "FLOPc is per cycle, and IpFLOP of instructions" {
	while IFS='|' read -r name expression verdict; do
		jq -n --arg name "$name" --arg expression "$expression" '[{MetricName: $name, MetricExpr: $expression}]' \
			>"$scratch/m.json"
		run --separate-stderr fpmsr-check audit --json --cpu zen3 "$scratch/m.json"
		same "$expression: $(finding "$name" .verdict)" "$expression: $verdict"
	done <<-'END'
		FLOPc|fp_ret_sse_avx_ops.all / ls_not_halted_cyc|ok
		FLOPc|fp_ret_sse_avx_ops.all / instructions|mis-mapped
		FLOPc|fp_ret_sse_avx_ops.all / (2 * cycles)|mis-mapped
		IpFLOP|ex_ret_instr / fp_ret_sse_avx_ops.all|ok
		IpFLOP|cycles / fp_ret_sse_avx_ops.all|mis-mapped
	END
}

@test "a group's help with another formula, and a name with another precision, are noted" {
	cp skylakeX/FLOPS_DP_SSE.txt "$scratch/FLOPS_SP.txt"
	echo 'SSE DP [MFLOP/s] = 1.0E-06*FP_ARITH_INST_RETIRED_SCALAR_DOUBLE/runtime' >>"$scratch/FLOPS_SP.txt"
	expect 0 fpmsr-check audit --json --cpu skx "$scratch/FLOPS_SP.txt"
	same "$(finding 'SSE DP [MFLOP/s]' .cause)" \
		"the group's help gives it another formula; its name gives another precision than its group's"
}

@test "a fix that no document confirms says so" {
	expect 0 fpmsr-check audit --json --cpu zen4 haswell.csv
	contains "$(finding PAPI_FP_INS .cause)" 'rests on a count for dp-add-512 that no document confirms'
	[[ $(finding PAPI_FP_OPS .cause) != *confirms* ]]
}

@test "perfmon's metrics are judged on its events, for the CPU that its map names" {
	cp -r perfmon "$scratch"
	expect 1 fpmsr-check audit --json "$scratch/perfmon" --fix "$scratch/mended"
	same "$(finding Info_System_GFLOPs '(.tool, .pmu, .verdict, .line, .witness)')" 'perfmon clx mis-mapped 7 dp-add-512'
	same "$(verdicts FP_Vector)" ok
	same "$(diff -r "$scratch"/{perfmon,mended} | grep -c '^>.*"UMask": "0x60"')" 1
	expect 1 fpmsr-check audit "$scratch/perfmon/X/metrics/x_metrics.json"
	rm "$scratch/perfmon/mapfile.csv"
	expect 77 fpmsr-check audit "$scratch/perfmon"
	mv "$scratch/perfmon/"{X,ICX}
	expect 1 fpmsr-check audit --json "$scratch/perfmon"
	same "$(finding FP_Vector .pmu)" icx
}

@test "ClusterCockpit's global metrics are judged across its event sets" {
	expect 0 fpmsr-check audit --json collectors.bdw.json
	same "$(finding flops_dp '(.verdict, .line)'); $(verdicts flops_dp1)" 'ok 9; not-measured'
	contains "$(finding flops_any .cause)" 'it counts 2e-09 x FLOPs of DP'
	sed 's/PMC0\*4.0/PMC0*2.0/' collectors.bdw.json >"$scratch/collectors.bdw.json"
	expect 1 fpmsr-check audit --json "$scratch/collectors.bdw.json"
	same "$(witness flops_dp)" 'dp-add-256 4 2'
}

@test "a formula takes events in any spelling" {
	for event in r01c7 r5301c7 R0x1c7:u cpu/event=0xc7,umask=1/ 'cpu/umask=0x01, event=199/u' cpu/r1c7/ \
		FP_ARITH_INST_RETIRED.SCALAR_DOUBLE fp_arith_inst_retired.scalar_double:u \
		skx::FP_ARITH:SCALAR_DOUBLE:u=1 FP_ARITH_INST_RETIRED_SCALAR_DOUBLE; do
		expect 0 fpmsr-check audit --json --cpu skx --formula "dp_ops = $event + 2*r04c7 + r10c7*4 + 8*r40c7"
		same "$(finding DP_OPS '(.tool, .verdict)')" 'formula ok'
	done
	expect 1 fpmsr-check audit --json --cpu zen5 --formula DP_OPS=r5301c7+2*r5304c7
	same "$(finding DP_OPS '(.cause, .fix)')" "r5301c7 is Intel's FP event, and no FP event of AMD Zen 5 DP_OPS=r8f03 + raf03"
	while IFS='|' read -r formula message; do
		expect 2 fpmsr-check audit --cpu skx --formula "$formula"
		contains "$stderr" "$message"
	done <<-'END'
		DP_OPS=FP_ARITH_INST_RETIRED|one of these umasks: SCALAR_DOUBLE (0x01),
		DP_OPS=cpu/event=0xc7/|one of these umasks
		DP_OPS=r01c7:k|user mode
		DP_OPS=r15301c7|counter mask
		DP_OPS=r01c7+|ends too soon
		FLOPS=r01c7|a preset's name
	END
	expect 2 fpmsr-check audit --formula DP_OPS=r01c7
}

@test "standard input is read, and with --cpu a lone line is judged alone" {
	expect 1 fpmsr-check audit --json --cpu skx --cpu icx - <<<PRESET,PAPI_DP_OPS,NOT_DERIVED,FP_ARITH:SCALAR_DOUBLE
	same "$(json '[.findings[] | [.pmu, .metric, .line]]')" '[["skx","PAPI_DP_OPS",1],["icx","PAPI_DP_OPS",1]]'
	expect 1 fpmsr-check audit - <dot.csv
	expect 2 fpmsr-check audit "$TOP/Makefile"
	contains "$stderr" "not a format that fpmsr reads, which is that of PAPI, LIKWID, perf, Intel's perfmon or ClusterCockpit; --formula"
}

@test "Nova Lake's second umask byte is read" {
	for case in '0x460 0' '0x60 1'; do
		echo "[{\"EventName\": \"FP_ARITH_OPS_RETIRED.8_FLOPS\", \"EventCode\": \"0xc7\", \"UMask\": \"${case% *}\"}]" \
			>"$scratch/events.json"
		expect "${case#* }" fpmsr-check audit --cpu novalake "$scratch/events.json"
	done
	for cpu in bartlettlake GenuineIntel-6-D7 cannonlake GenuineIntel-6-66 GenuineIntel-18-1; do
		expect 0 fpmsr-check audit --cpu $cpu --formula FP_OPS=r03c7+2*r04c7+4*r18c7+8*r60c7+16*r80c7
	done
}
