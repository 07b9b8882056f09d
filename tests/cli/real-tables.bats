#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# The tables that Debian ships: PAPI 7.0 and 7.1, LIKWID 5.4 and perf 6.12.

load ../common

setup_file() {
	local trixie

	trixie=$(tests/machine/path trixie)
	export tables=$BATS_FILE_TMPDIR/tables fixed=$BATS_FILE_TMPDIR/fixed
	mkdir -p "$tables/papi"
	ln -s /usr/share/papi/*/ "$trixie"/usr/share/papi/*/ "$tables/papi"
	ln -s "$trixie/usr/share/likwid/perfgroups" "$tables/likwid"
	ln -s "$(tests/machine/path pmu-events)" "$tables/perf"
	# The tests that name no file also cover any further tables.
	[[ -z ${FPMSR_TABLES-} ]] || ln -s "$(realpath "$FPMSR_TABLES")" "$tables/more"
	fpmsr-check audit --json "$tables" --fix "$fixed" >"$BATS_FILE_TMPDIR/all.json" 2>/dev/null || true
}

# narrow FILE-PATTERN [PMU-PATTERN]: leaves just those findings in $output.
narrow() {
	output=$(jq -c --arg file "^$tables/($1)" --arg pmu "${2-}" \
		'.findings |= map(select((.file | test($file)) and (.pmu | test($pmu))))' \
		"$BATS_FILE_TMPDIR/all.json")
}

@test "the known wrong lines are found" {
	while IFS='|' read -r file pmu metric expected; do
		narrow "$file" "$pmu"
		same "$metric: $(finding "$metric" '(.verdict, .line, .witness, .expected, .observed, (.fix | length > 0))')" \
			"$metric: $expected"
	done <<-'END'
		papi/7.0|zen1|PAPI_FP_INS|mis-mapped 427 dp-add-256 1 4 false
		papi/7.0|skx|PAPI_VEC_DP|mis-mapped 917 dp-add-scalar 0 1 true
		papi/7.0|barcelona|PAPI_SP_OPS|mis-mapped 179 sp-add-128 4 1 true
		papi/7.0|nhm$|PAPI_SP_OPS|mis-mapped 689 dp-add-128 0 3 false
		papi/7.0|spr|PAPI_SP_OPS|unavailable true
		papi/7.0|spr|PAPI_VEC_SP|unavailable false
		papi/7.1|zen5|PAPI_DP_OPS|unavailable true
		papi/7.1|zen4|PAPI_DP_OPS|unavailable false
		likwid/ICL/MEM_DP||Packed [MUOPS/s]|mis-mapped 29 dp-add-512 1 0 true
		likwid/skylakeX/MEM_SP||Vectorization ratio [%]|mis-mapped 46 sp-add-512 1 0 true
		likwid/zen3/FLOPS_DP||DP [MFLOP/s]|limited 16 sp-add-256 0 8 false
	END
}

# Debian's kernel source follows the stable releases, which may mend the faults that it has.
@test "a fault planted in perf's events shows in the metrics that are built on them" {
	cp -rL "$tables/perf/x86/icelakex" "$BATS_TEST_TMPDIR"
	jq 'map(if .EventName == "FP_ARITH_INST_RETIRED.8_FLOPS" then .UMask = "0x18" else . end)' \
		"$tables/perf/x86/icelakex/floating-point.json" >"$BATS_TEST_TMPDIR/icelakex/floating-point.json"
	expect 1 fpmsr-check audit --json "$BATS_TEST_TMPDIR/icelakex" --metric tma_info_system_gflops \
		--fix "$BATS_TEST_TMPDIR/out/icelakex"
	same "$(witness tma_info_system_gflops)" 'dp-add-512 8 0'
	same "$(diff -r "$BATS_TEST_TMPDIR"/{,out/}icelakex | grep '^>' | xargs)" '> UMask: 0x60'
	expect 0 fpmsr-check audit "$BATS_TEST_TMPDIR/out/icelakex"
}

@test "the right lines raise no alarm" {
	while IFS=';' read -r file pmu metric; do
		narrow "$file" "$pmu"
		same "$(json "[.findings[] | select((.metric | test(\"$metric\")) and (.aside | not)).verdict] - [\"unavailable\"] | unique")" \
			'["ok"]'
	done <<-'END'
		papi/;zen1|bdw|skl|skx|clx|icl|icx|spr;[SD]P_OPS
		papi/;zen;FP_OPS
		likwid/(zen|skylakeX|SPR)/FLOPS_([SDH]P|BF16|AVX);;.
		perf/x86/(sapphirerapids|icelakex|amdzen[13]);;.
	END
}

@test "on the installed LIKWID, one CPU's audit judges and mends only that CPU's groups" {
	expect 0 fpmsr-check audit --json --cpu zen3 "$tables/likwid" --fix "$BATS_TEST_TMPDIR/out"
	same "$(json '[.findings[].file | split("/")[-2]] | unique')" '["zen3"]'
	contains "$(json '.skipped[]')" likwid/power9
	same "$(diff -r "$tables/likwid/" "$BATS_TEST_TMPDIR/out" | grep -v '^Only in')" ''
}

@test "every fix holds, and the mended tables have nothing left that has one" {
	run fpmsr-check audit --json "$fixed"
	same "$(json '[(.findings | length > 2000), [.findings[].fix | values], .remarks]')" '[true,[],[]]'
	same "$(json '[.findings[].verdict] | group_by(.) | map({(.[0]): length}) | add' | jq -S .)" \
		"$(jq -S '.mended.verdicts | map_values(select(. > 0))' "$BATS_FILE_TMPDIR/all.json")"
}

@test "a mended PAPI table's diff takes out only wrong lines" {
	for table in papi/7.{0,1}/papi_events.csv; do
		narrow "$table"
		removed=$(diff --minimal --unchanged-line-format= --new-line-format= --old-line-format=$'%dn\n' \
			"$tables/$table" "$fixed/$table" || true)
		[[ $removed ]]
		same "$(grep -vxFf <(json '.findings[] | select(.fix).line') <<<"$removed")" ''
	done
}
