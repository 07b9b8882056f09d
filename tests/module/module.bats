#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# The module at work and under abuse, on one machine. FPMSR_MODEL picks its CPU.

load module

MODEL=${FPMSR_MODEL:-zen1}

setup_file() {
	boot "$MODEL"
}

teardown_file() {
	machine_stop
}

@test "the kernel enforces the policy of the YAML spec" {
	guest build/tests/module/print-policy >"$BATS_TEST_TMPDIR/policy"
	"$BATS_TEST_DIRNAME/spec.py" policy "$BATS_TEST_DIRNAME/../../include/fpmsr.yaml" |
		diff - "$BATS_TEST_TMPDIR/policy"
}

@test "get describes a CPU, and refuses one that is absent or offline" {
	check get_describes_one_cpu an_offline_cpu_is_not_described
}

@test "counts are exact on every CPU and counter, also across a wrap" {
	check counts_are_exact each_counter_gets_a_user_only_selector counts_survive_a_wrap
}

@test "events fit wherever they can, and changing them creates no perf event" {
	check placement_finds_the_only_fit every_free_counter_can_be_leased \
		changing_events_keeps_the_counters
}

@test "malformed and misordered requests are refused with a reason" {
	check requests_out_of_order_are_refused malformed_requests_change_nothing
}

@test "a new lease, a release, a close or a lost reply restores the selectors" {
	check lease_and_release_abandon_a_window closing_releases a_lost_reply_leaves_no_window_open \
		another_cpu_can_release_an_open_window
}

@test "sleeping, eviction and a rewritten selector void a window" {
	check sleeping_voids_a_window_and_the_next_begins eviction_voids_a_window \
		a_rewritten_selector_voids_a_window
}

@test "a reload by perf's NMI handler voids a window" {
	[[ $MODEL == zen[123] ]] || skip "the machine has no overflow status"
	guest 'test -e /proc/sysrq-trigger' || skip "this kernel cannot be asked for an NMI"
	in_guest with_backtraces check a_reload_voids_a_window nothing_is_left
}

@test "migration, a cpuset change and hotplug void a window" {
	in_guest in_own_cpuset check a_cpuset_change_voids_a_window
	check migration_voids_a_window hotplug_voids_a_window
}

@test "a lease serves only its thread, through fork, exit and a passed socket" {
	check children_and_threads_cannot_use_a_lease a_lease_outlives_its_thread_harmlessly \
		a_passed_socket_needs_a_new_lease
}

@test "a lease survives exec" {
	check a_lease_survives_exec a_lease_survives_a_setuid_exec
}

@test "a port id carries no lease to another socket" {
	check "a_reused_port_id_inherits_nothing $(repeats 30 3000)" namespaces_keep_equal_port_ids_apart
}

@test "only CAP_PERFMON and CAP_SYS_ADMIN get anything" {
	check an_ordinary_user_gets_nothing root_of_a_user_namespace_gets_nothing \
		only_perfmon_and_sys_admin_count both_opener_and_sender_need_the_right
}

@test "a request sets only the event and the umask" {
	check no_request_reaches_other_selector_bits the_widest_event_stays_in_its_fields
}

@test "with all counters taken a lease is refused, and an older one recovers" {
	check with_all_counters_taken_the_lease_waits
}

@test "counters that another tool programmed are left alone" {
	check foreign_counters_are_left_alone a_tool_that_arrives_later_ends_the_lease \
		recovery_leaves_foreign_counters_alone perfs_pairs_and_our_windows_are_not_foreign
}

@test "no window is wrong beside FP hogs, perf stat and perf record, nor are their counts" {
	check perf_counts_the_same_work_inside_a_window
	in_guest windows_beside_perf "$(repeats 2000 100000)"
	check
}

@test "SIGKILL at any point leaves nothing" {
	check "sigkill_at_any_point $(repeats 30 3000)"
}

@test "eight clients count exactly while a CPU comes and goes" {
	in_guest with_churn 8 "$(repeats 2 100)" replug_cpu
	check
}

@test "rmmod is safe inside a window and under load" {
	in_guest check unloading_ends_an_open_window
	guest "insmod \$FPMSR_KO"
	in_guest with_churn 2 "$(repeats 3 200)" reload_module
	check
}

@test "each MSR access may fault" {
	check each_msr_access_faults_in_turn
}

@test "each allocation may fail" {
	only_on_the_debug_kernel
	check each_allocation_fails_in_turn
}

@test "fuzzed requests do no harm" {
	guest "build/tests/module/fuzz-netlink 1 $(amount 1 60)"
	check
}

@test "after all that, no memory is leaked" {
	only_on_the_debug_kernel
	in_guest no_memory_is_leaked
}
