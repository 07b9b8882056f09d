#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# What is blamed in a virtual machine, on noisy and isolated cores, and beside tasks that hang.
# shellcheck disable=SC2016,SC2154 # the guest expands; bats sets stderr

load guest

setup_file() { boot zen1 --cpus 4 --append 'isolcpus=3 nmi_watchdog=0'; }
teardown_file() { machine_stop; }

flops='--metric sp_ops,dp_ops,fp_ops'

# The CPUs of the findings that say "odd-cpu".
odd_cpus() {
	json '[.findings[] | select(.odd_cpu).cpus[]] | unique'
}

# without_module STATUS 'ARGUMENTS' 'FAULTS'
without_module() {
	expect "$1" guest "rmmod fpmsr; fault $3; fpmsr-check $2 --json; s=\$?; insmod \$FPMSR_KO; exit \$s"
}

@test "FP events that a hypervisor filters are not measured" {
	check 77 '' filter
	nothing_is_ok 'likely the hypervisor filters it'
	without_module 77 '' filter
	nothing_is_ok 'likely the hypervisor filters it'
}

@test "where the host runs out of counters, the counters are ok" {
	check 0 "$flops" host-counters
	both_are 'ok [0,1,2,3]'
	contains "$stderr" 'so they were counted alone'
	without_module 0 "$flops" host-counters
}

@test "a metric whose own events do not fit the host's counters together miscounts" {
	check 1 '--mapping tests/data/papi.csv --metric sp_ops,dp_ops' host-counters:3
	same "$(verdicts PAPI_SP_OPS) $(verdicts PAPI_DP_OPS)" 'ok [0,1,2,3] miscounts hypervisor [0,1,2,3]'
	contains "$(finding PAPI_DP_OPS .cause)" "beside the metric's other events"
}

@test "any other wrong count in a virtual machine is the hypervisor's, and no odd CPU" {
	for fault in dead high noisy; do
		check 0 '--metric dp_ops --fail-on odd-cpu' "hypervisor $fault:1"
		same "$(verdicts PAPI_DP_OPS)" 'ok [0,2,3]; miscounts hypervisor [1]'
	done
	echo "$output" >"$OUT/run.json"
	expect 1 fpmsr-check audit --json --run "$OUT/run.json" tests/data/zen
	same "$(verdicts 'DP [MFLOP/s]')" 'ok; miscounts hypervisor'
}

@test "one high reading in three on every core is ok, and only the long forms say how often" {
	expect 0 guest "fault none; fpmsr-check $flops"
	quiet=$output
	for _ in $(seq "$(amount 3 100)"); do
		expect 0 guest "fault errata:3; fpmsr-check $flops"
		same "$output$stderr" "$quiet"
	done
	check 0 "$flops" errata:3
	same "$(json '.matrix | map(.noise | .high / .readings | . > 0.28 and . < 0.39)')" '[true]'
	expect 0 guest "fpmsr-check $flops --matrix"
	contains "$output" 'of 2048 readings of the same work were too high'
}

@test "the same on one core is that core's fault, on every run" {
	for _ in $(seq "$(amount 3 100)"); do
		check 1 "$flops --fail-on odd-cpu" noisy:2
		both_are 'ok [0,1,3]; miscounts hardware [2]'
		same "$(odd_cpus)" '[2]'
	done
	contains "$(finding PAPI_DP_OPS .cause)" 'at least one FP reading in 6 is too high'
}

@test "cores that are all noisy and all a little high are not odd, but a single high one is" {
	for _ in $(seq "$(amount 3 30)"); do
		check 0 '--metric dp_ops --fail-on odd-cpu' 'errata:3 high:0 high:1 high:2 high:3'
	done
	check 1 '--metric dp_ops --fail-on odd-cpu' 'errata:3 high:2'
	same "$(odd_cpus)" '[2]'
}

@test "a dead core is odd even where the others are wrong too" {
	check 1 '--metric dp_ops --fail-on odd-cpu' 'dead:1 high:0 high:2 high:3'
	same "$(odd_cpus)" '[1]'
	check 0 '--metric dp_ops --fail-on odd-cpu' 'high:0 high:1 high:2 high:3'
	for fault in perf-only unpaired-clip unpaired-zero; do
		without_module 1 '--metric dp_ops --fail-on odd-cpu' "$fault dead:1"
		same "$fault $(odd_cpus)" "$fault [1]"
		without_module 0 '--metric dp_ops --fail-on odd-cpu' $fault
	done
}

@test "an isolated core is checked, and so are all from a caller that is pinned" {
	check 1 '--metric dp_ops' dead:3
	same "$(odd_cpus) $(json .not_checked)" '[3] []'
	expect 1 guest 'fault dead:0; taskset -c 1 fpmsr-check --metric dp_ops --json'
	same "$(odd_cpus)" '[0]'
	expect 0 guest 'taskset -c 1 fpmsr-check numerics --function fma --json'
	same "$(json '[.numerics[].cpus] | unique')" '[[0,1,2,3]]'
}

# beside_rival 'FIRST COMMAND' ['VARIABLES']: the check ends, and CPU 3 alone is not measured.
# $RIVAL is a stopped real-time task there. It never yields, so a check that waited would never end.
beside_rival() {
	expect 77 guest 'fault none; echo -1 >/proc/sys/kernel/sched_rt_runtime_us
		taskset -c 3 chrt -f 50 sh -c "kill -STOP \$\$; while :; do :; done" & export RIVAL=$!
		until grep -q stopped /proc/$RIVAL/status; do :; done; '"$1"'
		timeout -s KILL 30 env '"${2-}"' fpmsr-check --metric dp_ops --deadline 8 --json
		s=$?; kill -KILL $RIVAL; exit $s'
	same "$(verdicts PAPI_DP_OPS)" 'ok [0,1,2]; not-measured [3]'
	contains "$(finding PAPI_DP_OPS .cause)" 'real-time task'
}

@test "a CPU that a real-time task holds is not measured, and the deadline is kept" {
	beside_rival 'kill -CONT $RIVAL'
}

@test "the deadline is kept if that task stops a thread which holds a lock" {
	gcc -D_GNU_SOURCE -shared -fPIC tests/guest/preempted.c -o "$OUT/preempted.so"
	beside_rival : 'LD_PRELOAD=$OUT/preempted.so'
	beside_rival : 'LD_PRELOAD=$OUT/preempted.so IN_CHILD=1'
}

@test "where libpapi hangs as it starts, a dead core is still found" {
	libpapi_with 'int pause(void); int PAPI_library_init(int version) { return pause() + version; }'
	check 1 '--papi $OUT/libpapi.so --metric dp_ops --deadline 6' dead:2
	same "$(verdicts PAPI_DP_OPS) $(odd_cpus)" 'not-measured [0,1,2,3] [2]'
	same "$(json '[.findings[] | select(.odd_cpu).layer] | unique')" '["hardware"]'
	contains "$(json '.summary.tools[] | .flops + " " + .advice')" 'not-measured PAPI did not finish: it hangs'
}

@test "a variable that hides the PMU from libpfm4 is named" {
	for setting in LIBPFM_DISABLED_PMUS=amd64_fam17h_zen1 LIBPFM_FORCE_PMU=perf LIBPFM_FORCE_PMU=skx; do
		run guest "fault none; export $setting; fpmsr-check --metric dp_ops 2>&1; fpmsr-check info"
		contains "${output%%source:*}" "${setting%=*} is set"
		contains "$output" "remedy: unset ${setting%=*}"
		[[ $output != *'later libpfm4'* ]]
	done
}

@test "a paranoid level at which this PAPI counts is no obstacle" {
	expect 0 guest 'echo 4 >/proc/sys/kernel/perf_event_paranoid; fpmsr-check info --json
		echo 2 >/proc/sys/kernel/perf_event_paranoid'
	same "$(json '[.obstacles[].topic]')" '["hypervisor"]'
}
