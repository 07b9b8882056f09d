#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# The tables that PAPI, LIKWID and perf ship; docs/testing.md says how to lay them out.

load ../common

setup_file() {
	export tables=${FPMSR_TABLES:-$TOP/../shared/mappings}
	[[ ! -d $tables ]] || fpmsr-check audit --json "$tables" --fix "$BATS_FILE_TMPDIR/fixed" \
		>"$BATS_FILE_TMPDIR/all.json" 2>/dev/null || true
}

setup() {
	[[ -d $tables ]] || skip "no upstream tables in $tables"
}

# narrow FILE-PATTERN [PMU-PATTERN]: leaves just those findings in $output.
narrow() {
	output=$(jq -c --arg file "$1" --arg pmu "${2-}" \
		'.findings |= map(select((.file | test($file)) and (.pmu | test($pmu))))' \
		"$BATS_FILE_TMPDIR/all.json")
}

@test "the known wrong lines are found" {
	while IFS='|' read -r file pmu metric expected; do
		narrow "$file" "$pmu"
		same "$(finding "$metric" '(.verdict, .line, .witness, .expected, .observed, (.fix | length > 0))')" \
			"$expected"
	done <<-'END'
		7.2.0|zen1|PAPI_FP_INS|mis-mapped 423 dp-add-256 1 4 false
		7.2.0|skx|PAPI_VEC_DP|mis-mapped 959 dp-add-scalar 0 1 true
		7.2.0|barcelona|PAPI_SP_OPS|mis-mapped 179 sp-add-128 4 1 true
		7.2.0|nhm$|PAPI_SP_OPS|mis-mapped 731 dp-add-128 0 3 false
		7.2.0|zen5|PAPI_DP_OPS|unavailable true
		7.2.0|zen4|PAPI_DP_OPS|unavailable false
		7.0.0|spr|PAPI_SP_OPS|unavailable true
		7.0.0|spr|PAPI_VEC_SP|unavailable false
		5.3.0/SPR/MEM_SP||SP [MFLOP/s]|mis-mapped 58 sp-add-512 16 8 true
		5.3.0/SPR/MEM_SP||AVX SP [MFLOP/s]|ok 59 false
		5.5.1/zen3/FLOPS_DP||DP [MFLOP/s]|limited 16 sp-add-256 0 8 false
		skylakex||FP_ARITH_INST_RETIRED.8_FLOPS|mis-mapped dp-add-512 1 0 true
		skylakex||tma_info_system_gflops|mis-mapped dp-add-512 8 0 true
		amdzen5||fp_ret_sse_avx_ops.packed_double_flops|mis-mapped dp-add-512 8 0 true
	END
}

@test "the right lines raise no alarm" {
	while IFS=';' read -r file pmu metric; do
		narrow "$file" "$pmu"
		same "$(json "[.findings[] | select(.metric | test(\"$metric\")).verdict] - [\"unavailable\"] | unique")" \
			'["ok"]'
	done <<-'END'
		papi/;zen1|bdw|skl|skx|clx|icl|icx|spr;[SD]P_OPS
		papi/;zen;FP_OPS
		(zen|zen5|skylakeX|SPR)/FLOPS_([SDH]P|BF16|AVX);;.
		sapphirerapids|amdzen[13];;.
	END
}

@test "the mended tables have nothing left that has a fix" {
	run fpmsr-check audit --json "$BATS_FILE_TMPDIR/fixed"
	same "$(json '[(.findings | length > 1000), [.findings[].fix | values], .remarks]')" '[true,[],[]]'
}
