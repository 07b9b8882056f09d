#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# The life of the RPM packages, on Debian's rpm. Each test goes on from the one before.

load site

setup_file() {
	site_start
	cp "$PACKAGES"/fpmsr-{check,dkms}-"$VERSION"-*.rpm "$OUT"
}

@test "rpm: installing builds the module" {
	guest "rpm --install --nodeps '$OUT'/fpmsr-*.rpm"
	dkms_has_installed 6.1
}

@test "rpm: the check loads the module and gives its verdict" {
	loads_on_demand
}

@test "rpm: removal leaves nothing" {
	guest 'rpm --erase fpmsr-check fpmsr-dkms'
	nothing_is_left
}
