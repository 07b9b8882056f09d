#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# audit and --fix on small files of our own.
# shellcheck disable=SC2154 # bats sets stderr

load ../common

setup() { scratch=$BATS_TEST_TMPDIR; }

flagged() {
	json '[.findings[] | select(.verdict == "mis-mapped") | .pmu + " " + .metric] | join("; ")'
}

@test "a folder of all three formats gives just its wrong lines" {
	expect 1 fpmsr-check audit --json tests/data
	same "$(flagged)" "skx PAPI_VEC_DP; icx PAPI_VEC_DP; skx Vectorization ratio [%]; skx FP_ARITH_INST_RETIRED.8_FLOPS; skx flops; skx tma_info_system_gflops"
	same "$(json '[.source, .read_through, ([.findings[].cpus] | unique)]')" '["documented",[],[null]]'
	contains "$(sed -n "$(finding tma_info_system_gflops .line)p" tests/data/skylakex/events.json)" MetricExpr
	same "$(verdicts 'Instructions [M]')$(verdicts FP_ASSIST.ANY)" ''
}

@test "--fix changes only the wrong lines, and then nothing has a fix" {
	expect 1 fpmsr-check audit tests/data --metric vec_dp,'Vectorization ratio [%]',FP_ARITH_INST_RETIRED.8_FLOPS \
		--fix "$scratch/some"
	same "$(diff -r tests/data "$scratch/some" | grep -c '^>')" 3
	contains "$output" "PAPI_CSV_EVENT_FILE=$scratch/some/papi.csv"
	expect 1 fpmsr-check audit tests/data --fix "$scratch/all"
	expect 0 fpmsr-check audit --json "$scratch/all"
	same "$(json '[.findings[].fix | values]')" '[]'
}

@test "a shared block is split only where its CPUs need different lines" {
	printf '%s\n' CPU,skx CPU,amd64_fam17h_zen1 PRESET,PAPI_DP_OPS,NOT_DERIVED,FP_ARITH:SCALAR_DOUBLE \
		CPU,hsw PRESET,PAPI_TOT_INS,NOT_DERIVED,INSTRUCTION_RETIRED >"$scratch/shared.csv"
	expect 1 fpmsr-check audit "$scratch/shared.csv" --metric dp_ops --fix "$scratch/split.csv"
	expect 0 fpmsr-check audit "$scratch/split.csv" --metric dp_ops --json
	same "$(finding PAPI_DP_OPS '(.pmu, .verdict)')" 'skx ok; amd64_fam17h_zen1 ok; hsw unavailable'
}

@test "a split leaves no copy of a line for a CPU that overrides it" {
	printf '%s\n' CPU,skx CPU,icx CPU,amd64_fam17h_zen1 PRESET,PAPI_DP_OPS,NO_TYPE,X \
		CPU,skx PRESET,PAPI_DP_OPS,NOT_DERIVED,X >"$scratch/shared.csv"
	expect 1 fpmsr-check audit "$scratch/shared.csv" --metric dp_ops --fix "$scratch/split.csv"
	expect 0 fpmsr-check audit "$scratch/split.csv" --metric dp_ops
}

@test "new lines go before the component that ends the table for their CPU" {
	printf '%s\n' CPU,skx CPU,hsw cuda,GH100 CPU,icx PRESET,PAPI_TOT_INS,NOT_DERIVED,X >"$scratch/early.csv"
	expect 0 fpmsr-check audit "$scratch/early.csv" --metric dp_ops --fix "$scratch/mended.csv"
	expect 0 fpmsr-check audit --json "$scratch/mended.csv" --metric dp_ops
	same "$(finding PAPI_DP_OPS '(.pmu, .verdict)')" 'skx ok; hsw unavailable; icx ok'
}

@test "a CPU with no block gets one that holds only exact definitions" {
	expect 0 fpmsr-check audit --cpu Zen3 tests/data/papi.csv --fix "$scratch/new.csv"
	same "$(diff tests/data/papi.csv "$scratch/new.csv" | grep '^[<>] [^#]')" \
		$'> CPU,amd64_fam19h_zen3\n> PRESET,PAPI_FP_OPS,NOT_DERIVED,RETIRED_SSE_AVX_FLOPS:ANY'
}

@test "a block is judged on another CPU that libpfm4 would have matched" {
	sed s/_zen1// tests/data/papi.csv >"$scratch/old.csv"
	expect 1 fpmsr-check audit --json --cpu zen2 "$scratch/old.csv"
	same "$(witness PAPI_DP_OPS)" 'dp-add-256 4 0'
	expect 0 fpmsr-check audit --json --cpu AuthenticAMD-23-1 "$scratch/old.csv"
	same "$(verdicts PAPI_DP_OPS)" ok
}

@test "a CPU without a table is not measured" {
	expect 77 fpmsr-check audit --json --cpu AuthenticAMD-99-1 tests/data/papi.csv
	cp tests/data/zen/FLOPS_DP.txt "$scratch"
	expect 77 fpmsr-check audit "$scratch/FLOPS_DP.txt"
	expect 0 fpmsr-check audit --cpu zen1 "$scratch/FLOPS_DP.txt"
}

@test "half precision is judged" {
	printf 'CPU,spr\nPRESET,PAPI_HP_OPS,DERIVED_POSTFIX,N0|N1|8|*|+|N2|16|*|+|N3|16|*|+|%s\n' \
		"$(printf ',FP_ARITH_INST_RETIRED2:%s_HALF' SCALAR {128,256,512}B_PACKED)" >"$scratch/hp.csv"
	expect 1 fpmsr-check audit --json "$scratch/hp.csv"
	same "$(witness PAPI_HP_OPS)" 'hp-add-512 32 16'
}

@test "a counter used twice is flagged on its line and mended" {
	mkdir "$scratch/skylakeX"
	sed 's/^PMC3 /PMC2 /' tests/data/skylakeX/MEM_DP.txt >"$scratch/skylakeX/MEM_DP.txt"
	expect 1 fpmsr-check audit --json "$scratch/skylakeX/MEM_DP.txt" --fix "$scratch/MEM_DP.txt"
	same "$(finding EVENTSET '(.verdict, .line)')" 'mis-mapped 8'
	contains "$(finding 'DP [MFLOP/s]' .cause)" 'PMC3, which the event set does not program'
	expect 0 fpmsr-check audit --cpu skx "$scratch/MEM_DP.txt"
}

@test "a line on which PAPI aborts is flagged, whatever it defines" {
	sed '3s/NOT_DERIVED/DERIVED_FOO/' tests/data/papi.csv >"$scratch/abort.csv"
	expect 1 fpmsr-check audit --json --metric dp_ops "$scratch/abort.csv" --fix "$scratch/out.csv"
	same "$(finding PAPI_TOT_INS '(.verdict, .pmu, .line)')" 'mis-mapped amd64_fam17h_zen1 3'
	expect 0 fpmsr-check audit --metric dp_ops "$scratch/out.csv"
}

@test "a fix with a fraction divides once, at the end" {
	expect 0 fpmsr-check audit --json --cpu k10 --metric vec_sp tests/data/papi.csv
	contains "$(finding PAPI_VEC_SP .fix)" ',N0|N1|-|3|/|,'
}

@test "a FLOP rate of no precision is not taken for another line's" {
	sed 's/DOUBLE_ALL/ALL/; $a MFLOP/s 1E-6*PMC4/time' tests/data/zen/FLOPS_DP.txt >"$scratch/FLOPS.txt"
	expect 1 fpmsr-check audit --json --cpu zen1 "$scratch/FLOPS.txt"
	same "$(verdicts MFLOP/s); $(verdicts 'DP [MFLOP/s]')" 'ok; mis-mapped mapping'
}

@test "each of perf's files is judged on its own entries first" {
	cp tests/data/skylakex/events.json "$scratch/wrong.json"
	expect 1 fpmsr-check audit --cpu skx "$scratch/wrong.json" --fix "$scratch/right.json"
	expect 1 fpmsr-check audit --json --cpu skx "$scratch"
	same "$(verdicts tma_info_system_gflops)" 'ok; mis-mapped mapping'
}

@test "a baseline fails only new faults, wherever the lines have moved" {
	fpmsr-check audit --json tests/data/papi.csv >"$scratch/base.json" || true
	sed '1i# moved' tests/data/papi.csv >"$scratch/moved.csv"
	expect 0 fpmsr-check audit --baseline "$scratch/base.json" "$scratch/moved.csv"
	sed -i 's/16\*N0/8*N0/' "$scratch/moved.csv"
	expect 1 fpmsr-check audit --baseline "$scratch/base.json" "$scratch/moved.csv"
}

@test "with no argument the installed tables are audited" {
	expect 1 fpmsr-check audit --json --cpu zen1
	contains "$(finding PAPI_FP_INS '(.verdict, .file)')" 'mis-mapped /usr/share/papi/'
	expect 1 env PATH="$PATH:$(tests/machine/path trixie)/usr/bin" fpmsr-check audit --json
	contains "$(json '[.findings[].file] | unique')" perfgroups/zen3/FLOPS_DP.txt
	same "$(json '[.findings[] | select(.file | test("SRF/FLOPS")).verdict] | unique')" '["not-measured","ok"]'
}

@test "in a tree whose folders name CPUs, those of other and unknown CPUs are skipped and listed" {
	mkdir -p "$scratch"/tree/{zen,skylakeX,arm8}
	cp tests/data/zen/FLOPS_DP.txt "$scratch/tree/zen"
	cp tests/data/skylakeX/MEM_DP.txt "$scratch/tree/skylakeX"
	sed 's/RETIRED_SSE.*/VFP_SPEC/; s/$/\r/' tests/data/zen/FLOPS_DP.txt >"$scratch/tree/arm8/FLOPS_DP.txt"
	expect 0 fpmsr-check audit --cpu zen1 "$scratch/tree" --fix "$scratch/out"
	contains "$output" "folders of $scratch/tree for other or unknown CPUs: arm8 skylakeX"
	diff -r "$scratch/tree" "$scratch/out"
	expect 0 fpmsr-check audit --json --cpu zen1 "$scratch"/tree/*
	same "$(json '[.skipped[] | sub(".*/"; "")], (.findings | length)' | xargs)" '[arm8,skylakeX] 1'
	expect 77 fpmsr-check audit --cpu zen1 "$scratch/tree/skylakeX"
	expect 77 fpmsr-check audit --cpu zen1 "$scratch/tree/arm8"
	# A file that is named is meant for the CPU, wherever it lies.
	expect 1 fpmsr-check audit --cpu zen1 "$scratch/tree/arm8/FLOPS_DP.txt"
}

@test "a linked subfolder is judged under its own name, and a loop of links ends" {
	mkdir "$scratch/tree"
	ln -s "$TOP/tests/data/zen" "$scratch/tree/zen"
	ln -s "$TOP/tests/data/zen" "$scratch/tree/zen2"
	ln -s . "$scratch/tree/loop"
	expect 1 fpmsr-check audit --json "$scratch/tree"
	same "$(finding 'DP [MFLOP/s]' '(.pmu, .verdict)')" 'amd64_fam17h_zen1 ok; amd64_fam17h_zen2 mis-mapped'
}
