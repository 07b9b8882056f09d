#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# count, work and --matmul, on each model that can count.
# shellcheck disable=SC2016,SC2154 # the guest expands; bats sets stderr

load guest

LIBRARIES=/usr/lib/x86_64-linux-gnu

teardown() { machine_stop; }

# count STATUS 'WHAT COMES BEFORE' 'ARGUMENTS': the report goes to $output.
count() {
	expect "$1" guest "$2 fpmsr-check count --json -o \$OUT/count.json $3"
	output=$(<"$OUT/count.json")
}

# "FP_OPS=13000 SP_OPS~4000": a tilde marks one that is not exact.
counts() {
	json '[.counts[] | "\(.metric)\(if .exact then "=" else "~" end)\(.value)"] | join(" ")'
}

# Both multiply by alpha N x N times beside the 2 N^3 of the product. OpenBLAS takes two FLOPs
# more to decide on using threads, which it does from N = 65.
blas_is_exact() {
	count 0 "LD_LIBRARY_PATH=$LIBRARIES/blas" '--metric fp_ops -- build/tests/guest/dgemm 32'
	same "$(counts)" FP_OPS=$((2 * 32 ** 3 + 32 ** 2))
	count 0 "OPENBLAS_CORETYPE=Haswell OPENBLAS_NUM_THREADS=2 LD_LIBRARY_PATH=$LIBRARIES/openblas-pthread" \
		'--metric fp_ops -- build/tests/guest/dgemm 96'
	same "$(counts)" FP_OPS=$((2 * 96 ** 3 + 96 ** 2 + 2))
}

# is_exact_here COUNTS WAYS: of known-loop, and the ways in which a matrix product is read.
is_exact_here() {
	count 0 '' '-- known-loop'
	same "$(counts)" "$1"
	blas_is_exact
	run guest 'fpmsr-check --tool papi --matmul 21 --json'
	same "$(json '[.matmul[] | select(.low != .expected or .high != .expected)]')" '[]'
	same "$(json '[.matmul[] | select(.expected == 18522).read_through] | unique | join(" ")')" "$2"
}

@test "on Zen 1 count takes in children, needs no privilege, and leaves the program as it is" {
	boot zen1
	is_exact_here 'FP_OPS=13000 SP_OPS=4000 DP_OPS=9000' 'msr papi perf'
	guest 'rmmod fpmsr; cp "$(command -v fpmsr-check)" "$(command -v known-loop)" /tmp'
	expect 0 guest 'cd /tmp; setpriv --reuid 1000 --regid 1000 --clear-groups ./fpmsr-check count --json -- \
		sh -c "./known-loop & ./known-loop; wait" 2>&1'
	same "$(counts)" 'FP_OPS=26000 SP_OPS=8000 DP_OPS=18000'

	state='sh -c "grep -E \"^(Sig[BI]|Cpus_allowed_l|Umask)\" /proc/self/status; ulimit -n; ls /proc/self/fd; env; cat"'
	caller='trap "" USR1; ulimit -Sn 99; echo typed | taskset -c 1 env -u _'
	expect 0 guest "$caller fpmsr-check count -- $state"
	same "$output" "$(guest "$caller $state")"
	contains "$stderr" 'Left out: x87'

	count 3 '' '-- sh -c "exit 3"'
	count 130 'env --default-signal setsid -w' '-- sh -c "known-loop; kill -INT 0; sleep 9"'
	same "$(counts)" 'FP_OPS=13000 SP_OPS=4000 DP_OPS=9000'
	count 143 '' '-- sh -c "(kill \$PPID) & exec sleep 9"'
	run -127 guest 'fpmsr-check count -- /no/such'
	expect 126 guest 'fpmsr-check count -- /etc/passwd'
}

@test "count runs nothing on a CPU that miscounts, and knows when it lost the counters" {
	boot zen1
	expect 125 guest 'fault dead:1; fpmsr-check count -- echo ran'
	same "$output" ''
	contains "$stderr" 'CPU 1 miscounts'
	count 0 'taskset -c 0' '--metric dp_ops -- known-loop'
	same "$(counts)" DP_OPS=9000

	count 0 'fault none;' '--formula DP_OPS=r53f003 -- known-loop'
	same "$(counts)" DP_OPS=9000
	expect 125 guest 'fpmsr-check count --formula DP_OPS=r0f03 -- echo ran'
	contains "$output$stderr" 'a right one is rf003'
	count 0 '' '--metric dp_ops -- perf stat -a -e r03:D,r0103:D,r0203:D -- known-loop'
	[[ $(counts) == DP_OPS~* ]]
	contains "$(json .notes)" 'another user took them'
}

@test "perf stat reads what work prints, for any number of instructions" {
	boot zen1
	for work in 'dp-add-256 0' 'dp-fma-128 1' 'sp-mul-scalar 999' 'dp-div-256 1001' 'sp-fma-256 1234567'; do
		expect 0 guest "perf stat -x , -e r0f03:u,rf003:u fpmsr-check work --json $work"
		same "$(cut -d , -f 1 <<<"$stderr" | xargs)" \
			"$(json '[.counts[] | select(.metric | test("[SD]P_OPS")).value] | join(" ")')"
	done
	same "$(json '.counts[0].value')" $((16 * 1234567))
}

@test "Skylake-SP's FLOPs all fit its four counters" {
	boot skx
	is_exact_here FP_OPS=13000 'msr papi perf'
	count 0 '' '--metric sp_ops -- fpmsr-check work --quiet sp-fma-512 77'
	same "$(counts)" SP_OPS=2464
	expect 125 guest 'fpmsr-check count --metric sp_ops,dp_ops -- true'
	contains "$stderr" 'once for each'
}

@test "Zen 4 gives the total alone" {
	boot zen4
	is_exact_here FP_OPS=13000 'msr perf'
	expect 125 guest 'fpmsr-check count --metric dp_ops -- true'
	contains "$stderr" 'no exact DP_OPS'
}

@test "Zen 5 is counted though no tool knows it" {
	boot zen5
	is_exact_here FP_OPS=13000 'msr perf'
	count 0 '' '--metric dp_ops -- known-loop'
	same "$(counts)" DP_OPS=9000
	expect 0 guest 'fpmsr-check count -- true'
	contains "$stderr" 'run it again with --metric SP_OPS or --metric DP_OPS.'
}

@test "Sapphire Rapids is counted, and the count says what it leaves out" {
	boot spr
	is_exact_here 'FP_OPS=13000 SP_OPS=4000 DP_OPS=9000' 'msr perf'
	count 0 '' '-- true'
	contains "$(json .left_out)" AMX
}

@test "a program that moves between two types of core is counted on both" {
	boot hybrid --cpus 4
	count 0 '' '--metric dp_ops -- sh -c "taskset -c 0 known-loop; taskset -c 3 known-loop"'
	same "$(counts)" DP_OPS=18000
}
