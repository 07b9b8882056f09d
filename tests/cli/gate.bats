#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# audit as a gate for another project's CI: --baseline and --format github.
# shellcheck disable=SC2154 # bats sets stderr

load ../common

setup() {
	cp -r tests/data "$BATS_TEST_TMPDIR/tables"
	cd "$BATS_TEST_TMPDIR" || return
	fpmsr-check audit --json tables >known.json || true
}

lost() {
	json '[.findings[] | select(.regression) | .pmu + " " + .metric] | join("; ")'
}

@test "only what is new is printed and counted" {
	expect 0 fpmsr-check audit --baseline known.json tables
	[[ $output != *mis-mapped* ]]
	contains "$output" 'Result: pass (0 new; '
	sed -i 5s/:DP_MULT_FLOPS// tables/papi.csv
	expect 1 fpmsr-check audit --baseline known.json tables
	same "$(grep -c 'is mis-mapped' <<<"$output")" 1
	contains "$output" 'Result: FAIL (1 new: 1 mis-mapped; '
}

@test "a right metric that disappears is a regression, within what was selected" {
	sed -i /PAPI_DP_OPS/d tables/papi.csv
	expect 1 fpmsr-check audit --json --baseline known.json tables
	same "$(lost)" 'amd64_fam17h_zen1 PAPI_DP_OPS; skx PAPI_DP_OPS; icx PAPI_DP_OPS'
	expect 1 fpmsr-check audit --json --baseline known.json --cpu icx --cpu zen3 tables/papi.csv
	same "$(lost)" 'icx PAPI_DP_OPS'
	expect 0 fpmsr-check audit --baseline known.json --metric sp_ops tables
	expect 0 fpmsr-check audit --baseline known.json tables/zen
}

@test "so is a deleted file, a renamed metric, and one that can no longer be judged" {
	rm tables/zen/FLOPS_DP.txt
	sed -i s/tma_fp_scalar/other/ tables/skylakex/events.json
	expect 1 fpmsr-check audit --json --baseline known.json tables
	same "$(lost)" 'skx tma_fp_scalar; amd64_fam17h_zen1 DP [MFLOP/s]'
	expect 1 fpmsr-check audit --baseline known.json --metric tma_fp_scalar tables
	contains "$output" 'tma_fp_scalar was right, and is now unavailable'
	sed -i 's/"other"/"tma_fp_scalar"/; s|FP_ARITH_INST_RETIRED.SCALAR / slots|max(FP_ARITH_INST_RETIRED.SCALAR, 1)|' \
		tables/skylakex/events.json
	expect 1 fpmsr-check audit --json --baseline known.json tables/skylakex
	same "$(lost) $(verdicts tma_fp_scalar)" 'skx tma_fp_scalar not-measured'
}

@test "a table is the same table in another checkout, or under another name" {
	fpmsr-check audit --json tables/papi.csv >one.json || true
	mkdir elsewhere
	cp -r tables elsewhere
	sed -i /PAPI_SP_OPS/d elsewhere/tables/papi.csv
	expect 1 fpmsr-check audit --baseline known.json elsewhere
	mv elsewhere/tables/papi.csv renamed.csv
	expect 1 fpmsr-check audit --baseline one.json renamed.csv
}

@test "annotations name the line, and no text can break out of one" {
	mkdir 'a,b:c%'
	mv tables/zen 'a,b:c%'
	sed -i 's|^DP \[MFLOP/s\] .*|DP [MFLOP/s] 1E-6*PMC4/time*2|' 'a,b:c%/zen/FLOPS_DP.txt'
	expect 1 fpmsr-check audit --format github './a,b:c%'
	contains "${lines[0]}" '::error file=a%2Cb%3Ac%25/zen/FLOPS_DP.txt,line=9,title=DP [MFLOP/s]::DP [MFLOP/s] is mis-mapped'
	contains "${lines[0]}" '%0AFix: '
	same "${#lines[@]}" 2
	expect 1 fpmsr-check audit --format github tables/skylakex
	contains "$output" '::error file=tables/skylakex/events.json,line=5,'
	expect 0 fpmsr-check audit --format github --baseline known.json tables/skylakex
	[[ $output != *::* ]]
}

@test "the example workflow's steps fail a change that loses a preset" {
	mkdir -p src .fpmsr
	ln -s "$(dirname "$(command -v fpmsr-check)")" .fpmsr/build
	cp tables/papi.csv src/papi_events.csv
	commit() { git add src && git -c user.name=test -c user.email=test@example.org commit -qm "$1"; }
	git init -q
	commit base
	sed -i /PAPI_DP_OPS/d src/papi_events.csv
	commit change
	steps=$(python3 -c 'import sys, yaml
for step in yaml.safe_load(open(sys.argv[1]))["jobs"]["audit"]["steps"][-2:]: print(step["run"])' \
		"$TOP/examples/github-workflow.yml")
	expect 1 env TABLES=src/papi_events.csv RUNNER_TEMP="$PWD" GIT_CONFIG_GLOBAL="$PWD/gitconfig" \
		bash -ec "$steps"
	contains "$output" '::error file=src/papi_events.csv,title=PAPI_DP_OPS::PAPI_DP_OPS was right'
}
