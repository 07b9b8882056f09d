#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# report on a mixed cluster, on runs that add up, and on what launchers make of the lines.
# shellcheck disable=SC2016,SC2154 # jq expands; bats sets stderr

load ../common

healthy=tests/runs/schema1-emulated-zen1.json
unpaired=tests/runs/schema1-emulated-zen1-unpaired.json
skx=tests/runs/schema1-0.2.0-emulated-skx.json
pertask=tests/inputs/runs/pertask.jsonl

setup() { runs=$BATS_TEST_TMPDIR/runs; }

# hosts PREFIX FIRST LAST RUN [FILTER]
hosts() {
	jq -c "range($2; $3 + 1) as \$n | .host.name = \"$1\\(\$n)\" | ${5:-.}" "$4"
}

# merged STATUS: the hosts that the stream on standard input holds.
merged() {
	expect "$1" fpmsr-check report --json
	output=$(json '[.findings[].hosts[]] | unique | join(" ")')
}

@test "each host is compared with its own type, whatever its number of CPUs" {
	for pmu in amd64_fam17h_zen1 skx icx spr; do
		hosts "${pmu: -3}-" 1 500 $skx \
			".findings[].pmu = \"$pmu\" | .host.microcode = \"$pmu\" | .findings[].cpus = [range(\$n % 3 + 1)]"
	done >"$runs"
	expect 1 fpmsr-check report "$runs"
	contains "${lines[-1]}" 'exit 1 for instruction counts (hosts: 2000, odd: 0,'
	same "$(grep -c 'Wrong  *VEC_SP, VEC_DP' <<<"$output") $(grep -c 'DP count' <<<"$output")" '4 4'
	(($(fold <<<"$output" | wc -l) < 24))

	hosts bad 1 1 $unpaired '.host.microcode = "0x1"' >>"$runs"
	expect 1 fpmsr-check report --json "$runs"
	same "$(json '.odd[] | [.hosts, .type, (.differences[] | select(.trait == "microcode").usual)]')" \
		'[["bad1"],"AMD Zen 1","amd64_fam17h_zen1"]'
}

@test "runs on different CPUs add up, and only a CPU that was measured again is cleared" {
	expect 1 fpmsr-check report --json $pertask
	same "$(verdicts PAPI_DP_OPS) $(json '[.changes, .not_checked]')" \
		'miscounts hardware [3]; ok [4] [[],[{"hosts":["n1"],"cpus":[0,1,2,5,6,7]}]]'
	later='.host.time = 200 | .findings[].cpus = [3]'
	expect 0 fpmsr-check report --json $pertask <(tail -n 1 $pertask | jq -c "$later")
	same "$(verdicts PAPI_DP_OPS) $(json '[.changes[].after]')" 'ok [3,4] ["ok on CPU 3","ok on CPU 3"]'
	expect 1 fpmsr-check report $pertask \
		<(tail -n 1 $pertask | jq -c "$later | .findings[].verdict = \"not-measured\"")
	contains "$output" 'CPU 3 miscounts'
	expect 0 fpmsr-check report tests/inputs/runs/partial.jsonl
	contains "$output" 'Not checked: CPU 0-3,5-7 of n[1-2]'
}

# later IN-FULL FINDINGS [FILTER]: report on the saved Skylake-SP and on a narrower run after it.
later() {
	fpmsr-check report --json <(jq -c "${3:-.}" $skx) <(jq -c ".host.time += 1 | del(.host.papi) | .recipes = [] |
		.summary = {counters: \"ok\", judged_in_full: $1} | .findings |= $2" $skx)
}

@test "a later run clears only what it judged again" {
	raw='[{metric: "r01c7", pmu: "skx", cpus: .[0].cpus, verdict: "ok"}]'
	mended='map(select(.metric == "PAPI_VEC_DP") | .verdict = "ok" | del(.layer, .witness, .fix))'
	wrong='[.findings[] | select(.tool == "papi" and .verdict == "mis-mapped").metric] | join(" ")'
	expect 1 fpmsr-check report --json $skx
	alone=$(json '[.usual, .changes]')

	expect 1 later '["counters"]' "$raw"
	same "$(json "$wrong") $(json '[.usual, .changes]')" "PAPI_VEC_SP PAPI_VEC_DP $alone"
	expect 1 later '[]' "$mended"
	same "$(json "$wrong") $(json '[.changes[].what]')" 'PAPI_VEC_SP ["PAPI_VEC_DP"]'
	expect 1 later '["counters"]' "($mended | .[].file = \"/tmp/other.csv\")"
	same "$(json "$wrong")" 'PAPI_VEC_SP PAPI_VEC_DP'
	expect 1 later '["counters", "papi"]' \
		'[{tool: "papi", metric: "FLOP counts", counts_flops: true, pmu: "skx", cpus: .[0].cpus, verdict: "not-measured"}]'
	same "$(json "$wrong")" 'PAPI_VEC_SP PAPI_VEC_DP'
	expect 1 later '["counters", "papi"]' "$raw"
	same "$(json "$wrong")$(json '[.usual[].tools[].tool]')" '["perf","likwid"]'
	expect 0 later '["counters", "papi", "perf", "likwid"]' "$raw"

	dead='.findings[] |= (.verdict = "miscounts" | .layer = "hardware")'
	expect 0 later '["counters"]' "$raw" "$dead"
	expect 1 later '[]' "$raw" "$dead"
}

@test "a change that many hosts share is stated once, and the rest fit the screen" {
	expect 1 fpmsr-check report <(hosts n 1 300 $skx '.host.kernel = "old" | .host.microcode = "\($n)"') \
		<(hosts n 1 300 $skx '.host.time += 1 | .host.kernel = "new"')
	contains "$output" 'n[1-300]: kernel: old -> new'
	contains "$output" 'and 297 more, which --verbose lists'
	(($(fold <<<"$output" | wc -l) < 24))
}

@test "labelled lines are put together again, however they are cut and interleaved" {
	a=$(hosts n 1 1 $healthy) b=$(hosts n 2 2 $healthy)
	merged 1 < <(echo "n1: $a" && echo "n2.site: $b")
	same "$output" 'n1 n2'
	merged 1 < <(paste -d '\n' <(fold -b -w 1024 <<<"$a" | sed 's/^/ 9: /') <(fold -b -w 1024 <<<"$b" | sed 's/^/10: /'))
	same "$output" 'n1 n2'
	merged 1 < <(printf '[1,0]<stdout>:%s[1,1]<stdout>:%s[1,1]<stdout>:%s\n[1,0]<stdout>:%s\n' \
		"${a:0:4096}" "${b:0:4096}" "${b:4096}" "${a:4096}")
	same "$output" 'n1 n2'
	merged 1 < <(paste -d '\n' <(jq . <<<"$a" | sed 's/^/n1: /') <(jq . <<<"$b" | sed 's/^/n2: /'))
	same "$output" 'n1 n2'
}

@test "an array of runs may be of any layout, and larger than one run may be" {
	for layout in -c -S --tab; do
		merged 1 < <(hosts n 1 3 $healthy | jq -s $layout .)
		same "$output" 'n1 n2 n3'
	done
	hosts n 1 1500 $healthy | jq -sc . >"$runs"
	expect 1 fpmsr-check report "$runs"
	contains "${lines[-1]}" 'hosts: 1500,'
	merged 2 < <(head -c 10000 "$runs")
	same "$output" n1
	merged 1 < <(hosts n 1 2 $healthy '.notes = ["}\\", "\"}, {", "{"]' | jq -sc .)
	same "$output" 'n1 n2'
	for damage in 's/]$//' 's/},{"schema"/},7,{"schema"/' 's/]$/,{"a":}]/'; do
		expect 2 fpmsr-check report <(hosts n 1 2 $healthy | jq -sc . | sed "$damage")
		contains "$stderr" 'bad JSON'
		contains "$output" 'AMD Zen 1: n'
	done
}

@test "a very large run opens whole" {
	expect 1 fpmsr-check report --json <(hosts n 1 2 $healthy \
		'.findings = [range(40) as $i | .findings[3] | .line = $i + 1 | .cpus = [range(8190 + $n)]]')
	same "$(json '[.findings[].cpus | length] | group_by(.) | map([.[0], length])')" '[[8191,40],[8192,40]]'
}

@test "a run that is cut short does not take the next one with it" {
	a=$(hosts n 1 1 $healthy) b=$(hosts n 2 2 $healthy)
	indented=$(jq . <<<"$a")
	for length in 5 300 900 $((${#a} - 1)); do
		for stream in "${a:0:length}$b" "n1: ${a:0:length}n2: $b" "${indented:0:length}$b" \
			"${indented:0:length}$(jq . <<<"$b")" "${a:0:length}"$'\n'"$(jq . <<<"$b")"; do
			merged 2 <<<"$stream"
			same "$output" n2
		done
	done
}

@test "each series for Prometheus stands once, and its labels stay text" {
	expect 1 fpmsr-check report --format prometheus $pertask
	contains "$output" 'fpmsr_status{host="n1"} 1'
	contains "$output" 'fpmsr_cpus{host="n1",tool="none",metric="PAPI_DP_OPS",verdict="miscounts"} 1'
	expect 1 fpmsr-check report --format prometheus \
		<(hosts n 1 1 $healthy '.findings[] |= (.metric = "a\"\\\n" | .tool = "likwid")')
	same "$(grep -F 'verdict="ok"' <<<"$output")" \
		'fpmsr_cpus{host="n1",tool="likwid",metric="a\"\\\\x0a",verdict="ok"} 2'
	expect 2 fpmsr-check audit --format prometheus tests/data/zen
}
