#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# docs/install.md's steps from a clone of HEAD. Each test goes on from the one before.

load site

setup_file() {
	site_start
	git clone -q --bare --no-local "$CHECKOUT" "$OUT/fpmsr.git"
	guest "git config --global safe.directory '*' && git clone -q 'file://$OUT/fpmsr.git' /srv/fpmsr"
}

@test "clone: dkms installs the module straight from it" {
	guest 'cd /srv/fpmsr && dkms install .'
	dkms_has_installed 6.1
}

@test "clone: make install gives a check that needs the clone no more" {
	guest 'cd /srv/fpmsr && make -s -j2 install && mv /srv/fpmsr /srv/moved'
	loads_on_demand
}

@test "clone: a new kernel gets a module of its own" {
	add_kernel 6.12
	dkms_has_installed 6.12
}

@test "clone: removal leaves nothing" {
	guest "rmmod fpmsr && dkms remove fpmsr/$VERSION --all && rm -r /usr/src/fpmsr-$VERSION &&
		make -s -C /srv/moved uninstall"
	nothing_is_left
}
