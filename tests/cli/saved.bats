#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# Saved runs: report, audit --run, and the replay of every run in tests/runs.
# shellcheck disable=SC2154 # bats sets stderr

load ../common

healthy=tests/runs/schema1-emulated-zen1.json
unpaired=tests/runs/schema1-emulated-zen1-unpaired.json

setup() { scratch=$BATS_TEST_TMPDIR; }

# as_host NAME RUN [FILTER]
as_host() {
	jq -c --arg name "$1" ".host.name = \$name | ${3:-.}" "$2"
}

# The verdicts on the FLOP presets, by the findings of a JSON document.
flop_verdicts() {
	jq -c '[.findings[] | select(.metric | test("_[SDF]P_OPS$")) | [.metric, .verdict, .layer, .witness, .observed]] | sort'
}

# replay RUN: the same, by its matrix alone.
replay() {
	{ fpmsr-check audit --json --run "$1" /usr/share/papi/*/papi_events.csv || true; } | flop_verdicts
}

@test "every saved run opens whole" {
	for saved in tests/runs/*.json; do
		run --separate-stderr fpmsr-check report --json "$saved"
		same "$saved $(json '[.findings[] | del(.hosts)] | sort')" "$saved $(jq -c '.findings | sort' "$saved")"
	done
}

@test "every saved run's matrix gives its findings again, and no other matrix does" {
	for saved in tests/runs/*.json; do
		same "$saved $(replay "$saved")" "$saved $(flop_verdicts <"$saved")"
	done
	jq '.matrix[0] |= (.msr = {} | .perf = {})' $healthy >"$scratch/emptied.json"
	[[ $(replay "$scratch/emptied.json") != "$(flop_verdicts <$healthy)" ]]
	jq --slurpfile other $healthy '.matrix = $other[0].matrix' $unpaired >"$scratch/swapped.json"
	[[ $(replay "$scratch/swapped.json") != "$(flop_verdicts <$unpaired)" ]]
}

@test "a host that passed by its baseline passes in a report too" {
	as_host a $healthy '.findings[] |= (if .verdict == "mis-mapped" then .in_baseline = true else . end)' >"$scratch/a"
	expect 0 fpmsr-check report "$scratch/a"
	contains "$output" 'in the baseline'
	expect 1 fpmsr-check report "$scratch/a" <(as_host b $healthy)
}

@test "audit --run judges any table by the measured matrix" {
	expect 0 fpmsr-check audit --json --run $healthy tests/data/papi.csv
	same "$(json .source) $(verdicts PAPI_DP_OPS)" 'emulated ok'
	expect 1 fpmsr-check audit --json --run $unpaired tests/data/zen
	same "$(verdicts 'DP [MFLOP/s]')" 'miscounts perf'
	jq '.matrix[0] |= (.msr = {} | .perf = {})' $healthy >"$scratch/bare.json"
	expect 77 fpmsr-check audit --run "$scratch/bare.json" tests/data/zen
}

@test "report folds hosts, names the odd one and says what sets it apart" {
	for node in 01 02 03 05; do as_host "n$node" $healthy; done >"$scratch/runs"
	as_host n04 $unpaired '.host.kernel = "4.18.0"' >>"$scratch/runs"
	expect 1 fpmsr-check report "$scratch/runs"
	contains "${lines[0]}" 'AMD Zen 1: n[01-05] '
	contains "$output" 'Odd: n04 '
	contains "$output" 'Set apart by kernel: 4.18.0, where the usual hosts have 6.1.'
	expect 1 fpmsr-check report --json "$scratch/runs"
	same "$(json '[.odd, .usual | .[] | [.hosts, .counters]]')" \
		'[[["n04"],"miscounts"],[["n01","n02","n03","n05"],"ok"]]'
	expect 0 fpmsr-check report --fail-on odd-cpu "$scratch/runs"
}

@test "files, a folder and a launcher's stream give the same report" {
	mkdir "$scratch/folder"
	as_host a $healthy >"$scratch/folder/a"
	as_host b $unpaired | jq . | sed 's/$/\r/; 1s/^/\xef\xbb\xbf/' >"$scratch/folder/b.json"
	expect 1 fpmsr-check report "$scratch"/folder/*
	from_files=$output
	expect 1 fpmsr-check report "$scratch/folder"
	same "$output" "$from_files"
	expect 1 fpmsr-check report < <(echo "b: $(as_host b $unpaired)" && echo && as_host a $healthy | jq .)
	same "$output" "$from_files"
}

@test "two runs of one host show what changed" {
	expect 1 fpmsr-check report <(as_host a $healthy '.host.time = 9 | .host.microcode = "0x2"') \
		<(as_host a $unpaired '.host.time = 1 | .host.microcode = "0x1"')
	contains "$output" 'a: microcode: 0x1 -> 0x2'
	contains "$output" 'a: PAPI_DP_OPS: miscounts (perf) on CPU 0-1, dp-add-256 adds 0 -> ok on CPU 0-1'
}

@test "a damaged run is named, and the rest are merged" {
	{
		as_host a $healthy
		as_host b $healthy | cut -c 1-900
		as_host c $healthy '.findings[0].cpus = [-1]'
		as_host d $healthy '.schema = 99'
		as_host e $healthy
	} >"$scratch/runs"
	expect 2 fpmsr-check report --json "$scratch/runs"
	same "$(finding PAPI_DP_OPS .hosts)" '["a","e"]'
	contains "$stderr" "runs:2: bad JSON"
	contains "$stderr" "runs:3: finding 1 is damaged"
	contains "$stderr" "runs:4: a later fpmsr"
}
