#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# The installed perf and LIKWID, the recipes, and the one screen.
# shellcheck disable=SC2016,SC2154 # the guest expands; bats sets stderr

load guest

teardown() { machine_stop; }

tools() {
	json '[.summary.tools[] | .tool + " " + .flops] | join(", ")'
}

# fits_one_screen STATUS 'LINE': only a command to copy may be longer than a line.
fits_one_screen() {
	expect "$1" guest "$2 2>&1"
	same "$(grep -v ' PROGRAM$' <<<"$output" | awk 'length > 80')" ''
	(($(fold <<<"$output" | wc -l) < 24))
}

# perf_recipe_reads METRIC COUNT: its command and formula, on a program of 4,000 SP and 9,000 DP FLOPs.
perf_recipe_reads() {
	local recipe command counts

	while read -r recipe; do
		command=$(jq -r .command <<<"$recipe")
		counts=$(guest "${command/perf stat/perf stat -x ,} known-loop 2>&1" |
			sed -nE 's/^([0-9]+),,(cpu_[a-z]+\/)?(r[0-9a-f]+)[^,]*,[0-9]+,100.00.*/\3=\1/p')
		same "$(bash -c "$counts"$'\n'"echo \$(($(jq -r .formula <<<"$recipe")))")" "$2"
	done < <(jq -ec --arg metric "$1" '.recipes[] | select(.tool == "perf" and .metric == $metric)' \
		<<<"$output" || echo 'there is no such recipe')
}

# Each verdict, ok or estimated, is what the real perf stat does; and both occur.
# perf starts slowly here, so only the long form tries every metric.
multiplexing_is_as_judged() {
	expect 0 guest "$1 tests/guest/multiplexing $(amount 1 1000)"
	same "$(awk '$2 != $3' <<<"$output")" ''
	same "$(cut -d ' ' -f 2 <<<"$output" | sort -u | xargs)" 'estimated ok'
}

# stand_in PROGRAM 'SHELL CODE': in $OUT/bin.
stand_in() {
	mkdir -p "$OUT/bin"
	printf '#!/bin/sh\n%s\n' "$2" >"$OUT/bin/$1"
	chmod +x "$OUT/bin/$1"
}

@test "on Skylake-SP Debian 12's perf estimates, and the newest is wrong" {
	boot skx
	install_likwid
	check 1 ''
	same "$(tools); $(json .summary.counters)" 'papi ok, perf estimated, likwid ok; ok'
	perf_recipe_reads DP_OPS 9000
	perf_recipe_reads SP_OPS 4000
	perf_recipe_reads FP_OPS 13000
	likwid=$(json '.recipes[] | select(.tool == "likwid" and .metric == "DP_OPS").command')
	check 0 '--tool perf'
	check 1 '--tool perf --fail-on estimated'
	multiplexing_is_as_judged ''
	multiplexing_is_as_judged "$(with_later_perf)"
	expect 1 guest "$(with_later_perf) fpmsr-check --tool perf --json"
	same "$(tools); $(witness tma_info_system_gflops)" 'perf mis-mapped; dp-add-512 8 0'
	fits_one_screen 1 "$(with_later_perf) fpmsr-check"
	contains "$output" "In perf's tma_info_system_gflops, one dp-add-512 should add 8 and adds 0"

	check 1 '' perf-only
	same "$(tools); $(json '[.recipes[].tool] | unique')" 'papi miscounts, perf miscounts, likwid ok; ["likwid"]'
	expect 1 guest 'fault dead:1; fpmsr-check'
	contains "$(tail -n 5 <<<"$output")" 'CPU 1 miscounts (layer hardware, odd-cpu)'
	contains "$output" 'taskset -c 0 perf stat'
	same "$(grep -c 'through the MSRs' <<<"$output")" 1
	# LIKWID starts the program and only then stops it, so a short one may end uncounted.
	stand_in once-counting 'until grep -qE "nanosleep|do_wait" /proc/$PPID/wchan; do :; done; exec "$@"'
	expect 0 guest "fault none; $likwid -O \$OUT/bin/once-counting known-loop"
	contains "$output" 256B_PACKED_DOUBLE,PMC2,2000
}

@test "on Sapphire Rapids each tool gets a recipe, and the watchdog's counter is counted" {
	boot spr
	install_likwid
	fits_one_screen 0 fpmsr-check
	contains "$output" 'Result: pass, but PAPI offers no FLOP count and perf gives estimates'
	check 0 ''
	perf_recipe_reads FP_OPS 13000
	papi=$(json '.recipes[] | select(.tool == "papi" and .metric == "DP_OPS") | .setup + "; " + .command')
	expect 0 guest "cd /tmp; $papi fpmsr-check --metric dp_ops"
	expect 0 guest "cd /tmp; { $papi $PWD/build/tests/guest/papi-region; } >&2 && cat papi_hl_output/*"
	# libpapi adds a few FLOPs of its own.
	same "$(json '[.. | .PAPI_DP_OPS? | strings | tonumber | . >= 1000 and . < 1020]')" '[true]'
	multiplexing_is_as_judged ''
	guest 'echo 0 >/proc/sys/kernel/nmi_watchdog'
	multiplexing_is_as_judged "$(with_later_perf)"
}

@test "on Zen 4 the total is offered as a DP count, with its limit" {
	boot zen4
	install_likwid
	fits_one_screen 0 fpmsr-check
	contains "$output" 'DP count? (exact only if the program does no SP work)'
	check 0 ''
	same "$(tools)" 'papi unavailable, perf ok, likwid limited'
	same "$(json '[.recipes[] | select(.metric == "DP_OPS") | .verdict]')" '["limited","limited","limited"]'
	perf_recipe_reads FP_OPS 13000
	check 77 '--metric dp_ops'
	same "$(tools)" 'papi unavailable'
}

@test "on Zen 5 no tool knows the CPU, and there is still a recipe" {
	boot zen5
	install_likwid
	fits_one_screen 0 fpmsr-check
	contains "$output" 'PAPI 7.2.0 or later'
	contains "$(xargs <<<"$output")" 'install LIKWID 5.5.1 or later'
	contains "$output" 'Next:   fpmsr-check count -- PROGRAM'
	expect 0 guest 'fpmsr-check --verbose'
	contains "$output" $'zen5, likwid\n  FLOP counts'
	check 0 ''
	same "$(tools)" 'papi unavailable, perf unavailable, likwid unavailable'
	same "$(json '.recipes[] | select(.metric == "DP_OPS") | .command + ": " + .formula')" \
		"perf stat -e '{r8f03,raf03}:u': r8f03 + raf03"
	perf_recipe_reads DP_OPS 9000

	# A group that fills the counters is multiplexed only by a LIKWID that goes through perf.
	mkdir -p "$OUT/groups/zen5"
	cp tests/inputs/zen5/FULL_COUNTERS.txt "$OUT/groups/zen5"
	for case in '-1 estimated' '1 ok'; do
		stand_in likwid-perfctr "printf 'fpmsr\\t5.5.1\\t%s\\t$OUT/groups\\tzen5\\n' ${case% *}"
		expect 0 guest 'PATH=$OUT/bin:$PATH fpmsr-check --tool likwid --json'
		same "$(tools)" "likwid ${case#* }"
	done
	expect 0 guest 'perf stat -e cycles,instructions,r8f03,raf03 known-loop 2>&1'
	[[ $output =~ \([0-9.]+%\) ]]
}

@test "each type of core on a hybrid part gets its own verdicts and recipe" {
	boot hybrid --cpus 4
	fits_one_screen 0 fpmsr-check
	expect 0 guest "$(with_later_perf) fpmsr-check --tool perf --json"
	same "$(json '[.findings[] | select(.tool and .counts_flops and .verdict == "ok").pmu] | unique')" \
		'["crestmont","redwood_cove"]'
	same "$(json '[.recipes[] | select(.metric == "DP_OPS").cpus]')" '[[0,1],[2,3]]'
	perf_recipe_reads DP_OPS 9000
}

@test "a tool that is slow to start, as on a busy machine, is still judged" {
	only_in_the_long_form
	boot zen1
	stand_in perf 'sleep 11; exec /usr/bin/perf "$@"'
	libpapi_with 'unsigned int sleep(unsigned int); [[gnu::constructor]] void load(void) { sleep(11); }'
	expect 1 guest 'PATH=$OUT/bin:$PATH fpmsr-check --papi $OUT/libpapi.so --json'
	same "$(tools)" 'papi ok, perf ok'
}

@test "on Zen 1 a user's groups are judged, and a broken or absent tool stops no other" {
	boot zen1
	stand_in perf 'echo "perf not found for this kernel" >&2; exit 2'
	expect 77 guest 'PATH=$OUT/bin:$PATH fpmsr-check --metric dp_ops,GFLOPs --json'
	same "$(tools)" 'papi ok, perf not-measured'
	contains "$(finding 'FLOP counts' .cause)" 'it exited with 2: perf not found for this kernel'
	stand_in perf 'sleep 77'
	expect 77 guest 'PATH=$OUT/bin:$PATH fpmsr-check --tool perf --deadline 2 --json'
	same "$(tools); $(json .summary.counters)" 'perf not-measured; ok'
	expect 1 guest 'grep -als "sleep.7[7]" /proc/[0-9]*/cmdline | grep .'
	stand_in perf "touch $OUT/started"
	expect 0 guest 'PATH=$OUT/bin:$PATH fpmsr-check --metric dp_ops'
	[[ ! -e $OUT/started ]]
	expect 1 guest 'PATH=build fpmsr-check'
	[[ $output$stderr != *LIKWID* && $output != *'perf stat'* ]]

	install_likwid
	expect 0 guest 'mv /dev/cpu /dev/away; fpmsr-check --tool likwid'
	contains "$output" 'No count here, as it needs the msr driver: as root, modprobe'
	guest 'mv /dev/away /dev/cpu'
	fits_one_screen 1 fpmsr-check
	contains "$output" 'and read DP [MFLOP/s], times the runtime'
	contains "$output" 'Result: no FLOP count is wrong; exit 1 for instruction counts'
	expect 0 guest 'fpmsr-check info --json'
	same "$(json '[.tools[].tool]') $(json '.tools[2].version')" '["papi","perf","likwid"] 5.4.1'
	groups=$OUT/home/.likwid/groups/zen
	mkdir -p "$groups"
	sed s/DOUBLE_ALL/SINGLE_ALL/ tests/data/zen/FLOPS_DP.txt | tee "$groups/MY_DP.txt" >"$groups/FLOPS_DP.txt"
	sed 's/^EVENTSET/eventset/' tests/data/zen/FLOPS_DP.txt >"$groups/TYPO_DP.txt"
	expect 1 guest 'HOME=$OUT/home fpmsr-check --tool likwid --fix $OUT/mended --json'
	same "$(json '[.findings[] | select(.verdict == "mis-mapped").file | split("/")[-1]] | unique')" \
		'["MY_DP.txt","TYPO_DP.txt"]'
	contains "$stderr" "LIKWID never reads $groups/FLOPS_DP.txt"
	expect 0 fpmsr-check audit "$OUT/mended/zen/"{MY,TYPO}_DP.txt
	same "$(guest 'cat /proc/sys/kernel/nmi_watchdog')" 1
}

@test "libpapi counts with every modifier that the audit calls ok, and a user's events are judged" {
	boot skx --no-avx512
	for modifier in :u=1 :u=1:k=0 :u=1:k=1 :c=0 :i=0 :u=1.k=0 .u=1 :k=1:u=0 :c=1 :h=1 :nonsense=1; do
		sed "s/FP_ARITH.SCALAR_DOUBLE.c=1/FP_ARITH:SCALAR_DOUBLE$modifier/" tests/inputs/dot.csv >"$OUT/table.csv"
		run fpmsr-check audit --json --metric dp_ops "$OUT/table.csv"
		verdict=$(finding PAPI_DP_OPS .verdict)
		run guest 'PAPI_CSV_EVENT_FILE=$OUT/table.csv build/examples/papi-count PAPI_DP_OPS known-loop'
		[[ $verdict != ok ]] || same "$modifier $output" "$modifier 9000"
		seen+=$verdict$'\n'
	done
	same "$(printf %s "$seen" | uniq -c | xargs)" '6 ok 5 mis-mapped'

	sed s/icx/skx/ tests/inputs/user-events.csv >"$OUT/mine.csv"
	expect 1 guest 'PAPI_USER_EVENTS_FILE=$OUT/mine.csv fpmsr-check --metric my_dp_ops --json'
	same "$(verdicts MY_DP_OPS) $(witness MY_DP_OPS)" 'mis-mapped mapping [0,1] dp-add-256 4 1'
}
