#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# Files as people save them, bad files, and the limits.
# shellcheck disable=SC2154 # bats sets stderr

load ../common

setup() { file=$BATS_TEST_TMPDIR/MEM_DP.txt; }

results() {
	{ fpmsr-check audit --json --cpu skx "$@" 2>/dev/null || true; } |
		jq -c '[.findings[] | [(.metric | ascii_upcase), .verdict, .witness, .observed]]'
}

# reads_alike SAMPLE SED-SCRIPT...: also after --fix, and then with nothing to remark on.
reads_alike() {
	local sample=$1 script

	shift
	for script; do
		sed -E "$script" "$sample" >"$file"
		same "$script $(results "$file" --force --fix "$file.out")" "$script $(results "$sample")"
		expect 0 fpmsr-check audit --json --cpu skx "$file.out"
		same "$(json .remarks)" '[]'
	done
}

@test "a PAPI table reads alike however it is saved" {
	reads_alike tests/data/papi.csv 's/$/\r/' '1s/^/\xef\xbb\xbf/' 's/,/ ,\t/g' 's/$/,,,/' 's/$/\n,,,\n/' \
		's/[A-Z_]{2,}/\L&/g' 's/.*/\U&/'
}

@test "a LIKWID group reads alike however it is saved" {
	reads_alike tests/data/skylakeX/MEM_DP.txt 's/$/\r/' '1s/^/\xef\xbb\xbf/' 's/ /\t/g' 's/$/,,/' \
		's/$/\n/' 's/^/  /' 's/.*/\L&/' 's/.*/\U&/'
}

@test "perf's JSON reads alike however it is saved" {
	reads_alike tests/data/skylakex/events.json 's/$/\r/' '1s/^/\xef\xbb\xbf/' 's/": /"  :\n/g' \
		's/FP_ARITH[A-Z_.0-9]*/\L&/g'
}

@test "the report says when PAPI would not load the file as saved" {
	sed 's/$/\r/' tests/data/papi.csv >"$file"
	expect 1 fpmsr-check audit "$file"
	contains "$output" "$file:1: lines end in CRLF, so PAPI does not load this file"
	sed 's/^CPU,skx/&,remark/' tests/data/papi.csv >"$file"
	expect 0 fpmsr-check audit --cpu skx "$file"
	contains "$output" "$file:7: PAPI never matches this CPU line"
}

@test "a title above a PAPI table does not make it another format" {
	sed '1i Metrics of our cluster' tests/data/papi.csv >"$file"
	same "$(results "$file")" "$(results tests/data/papi.csv)"
}

@test "bad input gives exit 2 with file and line" {
	while IFS='|' read -r content message; do
		printf '%b' "$content" >"$file"
		expect 2 fpmsr-check audit "$file"
		contains "$stderr" "$file:$message"
	done <<-'END'
		|1: not a format that fpmsr reads
		# only a comment\n|1: not a format
		[]|1: not a format
		CPU;skx\nPRESET;PAPI_DP_OPS|1: no definitions in this file; PAPI separates fields with commas
		// c\n[{"EventName": "a"}]|1: no definitions in this file; perf's JSON is one array
		CPU,skx\nP\0R\0|2: a NUL byte
		[\n{"EventName": "a"},\n{"EventName" "b"}]|3: bad JSON
		[\n{"EventName": "a"},\n]|3: bad JSON
	END
}

@test "one bad file does not hide the findings of the others" {
	echo '[{' >"$file"
	expect 2 fpmsr-check audit --json "$file" tests/data/zen
	same "$(verdicts 'DP [MFLOP/s]')" ok
}

@test "past the limits, and for endless input, it refuses" {
	ulimit -v $((1 << 20))
	expect 2 fpmsr-check audit /dev/zero
	contains "$stderr" 'limit of 8 MiB'
	expect 2 bash -c 'yes | fpmsr-check report'
	expect 2 bash -c 'yes "{}" | fpmsr-check report'
	expect 2 fpmsr-check report /dev/zero
	printf 'CPU,skx\n%070000d\n' 0 >"$file"
	expect 2 fpmsr-check audit "$file"
	contains "$stderr" "$file:2: the line exceeds the limit"
	printf 'METRICS\nDP MFLOP/s %s\n' "$(printf '(%.0s' {1..900})" >"$file"
	expect 1 fpmsr-check audit --cpu skx "$file"
	contains "$output" 'limit of 64 levels'
	{ echo METRICS && yes 'DP MFLOP/s 1' | head -n 30000; } >"$file"
	expect 2 fpmsr-check audit --cpu skx "$file"
	contains "$stderr" 'limit of 20000 FP metrics'
}

@test "metrics that double at each level are worked out once each" {
	jq -n '[{MetricName: "m0", MetricExpr: "FP_ARITH_INST_RETIRED.SCALAR"},
		(range(1; 56) | {MetricName: "m\(.)", MetricExpr: "m\(. - 1) + m\(. - 1)"}),
		{MetricName: "tma_fp_scalar", MetricExpr: "m55 / 36028797018963968 / slots"}]' >"$file"
	expect 0 fpmsr-check audit --cpu skx "$file"
}

@test "control characters from a file never reach the terminal" {
	printf 'CPU,skx\n\033]0;x\007,y\nPRESET,PAPI_DP_OPS,NOT_DERIVED,\033[2J\xc2\x9b\xff\n' >"$file"$'\e'
	for format in '' --json; do
		run fpmsr-check audit $format "$file"$'\e'
		same "$status" 1
		same "$(LC_ALL=C tr -d ' -~\n' <<<"$output")" ''
	done
}

@test "a folder's unrelated files are passed over, whatever they begin with" {
	cp -r tests/data/zen "$BATS_TEST_TMPDIR"
	echo '["a", 1]' >"$BATS_TEST_TMPDIR/list.json"
	echo '[{"name": "a"}, 1]' >"$BATS_TEST_TMPDIR/objects.json"
	echo '[2027-01-04] a log' >"$BATS_TEST_TMPDIR/log.txt"
	expect 0 fpmsr-check audit "$BATS_TEST_TMPDIR"
	sed '1i [our table]' tests/data/papi.csv >"$file"
	same "$(results "$file")" "$(results tests/data/papi.csv)"
}

@test "a damaged file of events beside perf's metrics is an error, not a pass" {
	folder=$BATS_TEST_TMPDIR/skylakex
	mkdir "$folder"
	jq 'map(select(.MetricName))' tests/data/skylakex/events.json >"$folder/metrics.json"
	jq 'map(select(.EventName))' tests/data/skylakex/events.json >"$folder/floating-point.json"
	expect 1 fpmsr-check audit "$folder/metrics.json"
	for damage in '3s/,$//' '1i // ours'; do
		cp "$folder/floating-point.json" "$file"
		sed -i "$damage" "$folder/floating-point.json"
		for operand in "$folder/metrics.json" "$folder"; do
			expect 2 fpmsr-check audit "$operand"
			same "$(grep -c 'floating-point.json:[0-9]*: ' <<<"$stderr")" 1
			[[ $output != *' ok'* ]]
		done
		cp "$file" "$folder/floating-point.json"
	done
}
