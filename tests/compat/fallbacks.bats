#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# The module's fallbacks for RHEL 8 and Linux 5.4, forced on under the oldest kernel at hand.

load ../common
load ../module/module

KERNEL=5.10

setup_file() { boot zen1; }
teardown_file() { machine_stop; }

# load_without PROBE...
load_without() {
	local module

	module=$(tests/machine/build-module $KERNEL FPMSR_PROBES_OFF="$*" W=1 KCFLAGS=-Werror)
	for probe; do
		[[ $(<"${module%/*}/source/kmod/probed.h") != *"${probe^^}"* ]]
	done
	cp "$module" "$OUT/fallback.ko"
	guest "rmmod fpmsr; insmod $OUT/fallback.ko"
}

@test "this kernel passes each of those probes" {
	module=$(tests/machine/build-module $KERNEL)
	same "$(grep -cE 'CAP_PERFMON|GENL_OP_POLICY|HYGON' "${module%/*}/source/kmod/probed.h")" 3
}

@test "with one policy for the family, each command still refuses what is not its own" {
	load_without genl_op_policy
	check counts_are_exact requests_out_of_order_are_refused malformed_requests_change_nothing
	guest 'build/tests/module/fuzz-netlink 1 1'
}

@test "without CAP_PERFMON and Hygon, only CAP_SYS_ADMIN is served" {
	load_without cap_perfmon x86_vendor_hygon
	check an_ordinary_user_gets_nothing root_of_a_user_namespace_gets_nothing
	for capability in 'perfmon ["perf","papi"]' 'sys_admin ["msr","perf","papi"]'; do
		expect 0 guest "setpriv --bounding-set -all,+${capability% *} fpmsr-check --metric dp_ops --json"
		same "$(json .read_through)" "${capability#* }"
	done
}
