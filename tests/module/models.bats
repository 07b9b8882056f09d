#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# What differs from one CPU to another.

load module

teardown() {
	machine_stop
}

# check_dump 'FIELDS OF CPU 0' 'FIELDS OF CPU 1'
check_dump() {
	local version

	version=$(sed -n 's/^PACKAGE_VERSION="\(.*\)"$/\1/p' "$BATS_TEST_DIRNAME/../../dkms.conf")
	diff <(in_guest check print_dump) - <<-END
		version=$version cpu=0 $1 foreign=0
		version=$version cpu=1 ${2:-$1} foreign=0
	END
}

check_counting_and_sharing() {
	check counts_are_exact each_counter_gets_a_user_only_selector counts_survive_a_wrap \
		placement_finds_the_only_fit every_free_counter_can_be_leased eviction_voids_a_window \
		no_request_reaches_other_selector_bits the_widest_event_stays_in_its_fields \
		foreign_counters_are_left_alone perfs_pairs_and_our_windows_are_not_foreign \
		perf_counts_the_same_work_inside_a_window
}

@test "Zen 4, which has a global control" {
	boot zen4
	check_dump 'vendor=0 counters=6 width=48 core-type=0'
	check_counting_and_sharing
}

@test "Skylake-SP" {
	boot skx
	check_dump 'vendor=1 counters=4 width=48 core-type=0'
	check_counting_and_sharing
}

@test "Ice Lake-SP, which has room for the largest lease" {
	only_in_the_long_form
	boot icx
	check_dump 'vendor=1 counters=8 width=48 core-type=0'
	check_counting_and_sharing
}

@test "a hybrid part has a PMU for each kind of core" {
	only_in_the_long_form
	[[ $KERNEL != 5.10 && $KERNEL != 6.1 ]] || skip "this kernel predates Meteor Lake"
	boot hybrid
	check_dump "vendor=1 counters=8 width=48 core-type=$((0x40000002))" \
		"vendor=1 counters=8 width=48 core-type=$((0x20000002))"
	check every_cpu_opens_a_window
}

@test "Haswell refuses the events that corrupt a sibling's counters" {
	boot haswell
	check corrupting_events_are_refused
}

@test "without a PMU driver nothing is offered" {
	boot nopmu
	in_guest check without_a_pmu_nothing_is_offered
}
