#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# What --fix may replace, and what it says afterwards.
# shellcheck disable=SC2154 # bats sets stderr

load ../common

setup() { scratch=$BATS_TEST_TMPDIR; }

@test "an input is never overwritten" {
	cp tests/data/papi.csv "$scratch/in.csv"
	ln "$scratch/in.csv" "$scratch/link.csv"
	for out in in.csv link.csv; do
		expect 2 fpmsr-check audit "$scratch/in.csv" --force --fix "$scratch/$out"
		contains "$stderr" 'never overwritten'
	done
	expect 2 fpmsr-check audit "$scratch" --fix "$scratch"
	cmp tests/data/papi.csv "$scratch/in.csv"
}

@test "a file with other content is kept, and the run is no pass" {
	echo mine >"$scratch/mine.csv"
	for input in '' tests/data/papi.csv tests/data/zen/FLOPS_DP.txt; do
		# shellcheck disable=SC2086 # the first names no file
		expect 2 fpmsr-check audit --cpu zen1 --fix "$scratch/mine.csv" $input
		contains "$stderr" "$scratch/mine.csv: it "
		contains "${lines[-1]}" 'Result: error'
		[[ $output != *Wrote* && $output != *'After mending'* ]]
		same "$(cat "$scratch/mine.csv")" mine
	done
	contains "$stderr" '--force replaces it'
	expect 2 fpmsr-check audit --json --fix "$scratch/mine.csv" tests/data/papi.csv
	same "$(json '[.summary.status, .mended]')" '[2,null]'
}

@test "with --force the file is replaced, and keeps its mode and owner" {
	echo mine >"$scratch/mine.csv"
	chmod 604 "$scratch/mine.csv"
	((EUID)) || chown 1234:5678 "$scratch/mine.csv"
	before=$(stat -c '%a %u %g' "$scratch/mine.csv")
	expect 1 fpmsr-check audit tests/data/papi.csv --fix "$scratch/mine.csv" --force
	same "$(stat -c '%a %u %g' "$scratch/mine.csv")" "$before"
	expect 0 fpmsr-check audit "$scratch/mine.csv"
	same "$(find "$scratch" -name '.fpmsr*')" ''
}

@test "a new file gets the mode that the umask leaves" {
	umask 027
	expect 1 fpmsr-check audit tests/data/papi.csv --fix "$scratch/new.csv"
	same "$(stat -c %a "$scratch/new.csv")" 640
}

@test "a file that already has the content is not touched, and needs no --force" {
	expect 1 fpmsr-check audit tests/data/papi.csv --fix "$scratch/out.csv"
	before=$(stat -c '%i %y' "$scratch/out.csv")
	expect 1 fpmsr-check audit tests/data/papi.csv --fix "$scratch/out.csv"
	contains "$output" "Kept $scratch/out.csv, which already has the"
	same "$(stat -c '%i %y' "$scratch/out.csv")" "$before"
}

@test "one edited file in a folder stops all writing" {
	expect 1 fpmsr-check audit tests/data --fix "$scratch/out"
	echo '# ours' >>"$scratch/out/zen/FLOPS_DP.txt"
	rm "$scratch/out/papi.csv"
	expect 2 fpmsr-check audit tests/data --fix "$scratch/out"
	contains "$stderr" "$scratch/out/zen/FLOPS_DP.txt: it exists"
	[[ ! -e $scratch/out/papi.csv ]]
	same "$(tail -n 1 "$scratch/out/zen/FLOPS_DP.txt")" '# ours'
	expect 1 fpmsr-check audit tests/data --fix "$scratch/out" --force
	cmp tests/data/zen/FLOPS_DP.txt "$scratch/out/zen/FLOPS_DP.txt"
}

@test "no link inside the output is followed" {
	mkdir "$scratch"/{out,elsewhere}
	ln -s ../elsewhere "$scratch/out/zen"
	expect 2 fpmsr-check audit tests/data --force --fix "$scratch/out"
	contains "$stderr" "$scratch/out/zen: it is a symbolic link"
	ln -s elsewhere/new.csv "$scratch/link.csv"
	expect 2 fpmsr-check audit tests/data/papi.csv --force --fix "$scratch/link.csv"
	same "$(ls "$scratch/elsewhere") $(ls "$scratch/out")" ' zen'
}

@test "a write that fails leaves the old file whole" {
	echo mine >"$scratch/mine.csv"
	expect 2 bash -c "ulimit -f 1; fpmsr-check audit tests/data/papi.csv --force --fix $scratch/mine.csv"
	same "$(cat "$scratch/mine.csv") $(find "$scratch" -name '.fpmsr*')" 'mine '
}

@test "it says what the result is after mending" {
	expect 1 fpmsr-check audit --cpu skx --metric dp_ops,vec_dp tests/data/papi.csv --fix "$scratch/out.csv"
	contains "$output" $'After mending: pass (1 ok, 1 limited)\nResult: FAIL (1 ok, 1 mis-mapped)'
	contains "$output" "export PAPI_CSV_EVENT_FILE=$scratch/out.csv"
	printf 'CPU,nhm\nPRESET,PAPI_SP_OPS,NOT_DERIVED,FP_COMP_OPS_EXE:SSE_FP_PACKED\n' >"$scratch/nhm.csv"
	expect 1 fpmsr-check audit --json --metric sp_ops "$scratch/nhm.csv" --fix "$scratch/nhm.out"
	same "$(json '[.mended.status, .mended.verdicts."mis-mapped"]')" '[1,1]'
}

@test "with no fix to make, it says that the file is unchanged and advises nothing" {
	expect 0 fpmsr-check audit --metric dp_ops tests/data/papi.csv --fix "$scratch/out.csv"
	contains "$output" "There is no fix to make: $scratch/out.csv is an unchanged copy."
	[[ $output != *PAPI_CSV* ]]
	cmp tests/data/papi.csv "$scratch/out.csv"
}

@test "a table is not advised for a CPU that the installed libpfm4 does not know" {
	expect 0 fpmsr-check audit --cpu zen6 tests/data/papi.csv --fix "$scratch/out.csv"
	contains "$output" 'PAPI cannot use it on amd64_fam1ah_zen6: the installed libpfm4 does not know'
	[[ $output != *PAPI_CSV* ]]
}

@test "the file of events that perf's metrics rest on is an input too, however paths are spelled" {
	mkdir "$scratch/skylakex"
	cd "$scratch"
	jq 'map(select(.MetricName))' "$TOP/tests/data/skylakex/events.json" >skylakex/metrics.json
	jq 'map(select(.EventName))' "$TOP/tests/data/skylakex/events.json" >skylakex/floating-point.json
	expect 2 fpmsr-check audit skylakex/metrics.json --force --fix skylakex/floating-point.json
	contains "$stderr" 'never overwritten'
	expect 1 fpmsr-check audit skylakex/floating-point.json ./skylakex/metrics.json --fix out
	contains "$output" 'After mending: pass'
	cmp {skylakex,out}/metrics.json
}

@test "it says what it overwrote and what it left out" {
	echo mine >"$scratch/mine.txt"
	expect 0 fpmsr-check audit tests/data/zen/FLOPS_DP.txt --force --fix "$scratch/mine.txt"
	contains "$output" "Overwrote $scratch/mine.txt with an unchanged copy"
	cp -r tests/data/zen "$scratch"
	echo '[{"EventName": ' >"$scratch/zen/bad.json"
	expect 2 fpmsr-check audit "$scratch/zen" --fix "$scratch/out"
	contains "$output" $'0 changed and 1 unchanged files. Those in which no definitions were read are not copied.\nAfter mending: error'
}
