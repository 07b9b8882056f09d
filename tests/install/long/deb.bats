#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# The life of the Debian packages. Each test goes on from the one before.

load site

setup_file() {
	site_start
	cp "$PACKAGES"/fpmsr-{check,dkms}_"$VERSION"_*.deb "$OUT"
}

@test "deb: installing builds the module" {
	guest_dpkg --install "'$OUT'/fpmsr-*.deb"
	dkms_has_installed 6.1
}

@test "deb: the check loads the module and gives its verdict" {
	loads_on_demand
}

@test "deb: a new kernel gets a module of its own, which works there" {
	add_kernel 6.12
	dkms_has_installed 6.12
	guest "cp \$(modinfo -k $(release_of 6.12) -n fpmsr) /usr/bin/fpmsr-check '$OUT'"
	run -0 --separate-stderr "$MACHINE_SCRIPTS/run" --model skx --kernel 6.12 --no-module \
		--out "$OUT" -- "cd '$OUT' && insmod fpmsr.ko && ./fpmsr-check --metric DP_OPS --json"
	judged_through msr perf papi
}

@test "deb: the check runs where PAPI is absent" {
	guest 'rm -r /usr/lib/x86_64-linux-gnu/libpapi.* /usr/share/papi'
	run -0 --separate-stderr guest 'fpmsr-check --json'
	judged_through msr perf
}

@test "deb: removal leaves nothing" {
	guest_dpkg --purge fpmsr-check fpmsr-dkms
	nothing_is_left
}
