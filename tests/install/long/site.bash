# SPDX-License-Identifier: GPL-2.0
# For bats: a machine like a user's, with DKMS, one kernel, and no sight of the checkout.

bats_require_minimum_version 1.5.0
load ../../machine/machine

CHECKOUT=$(realpath "$MACHINE_SCRIPTS/../..")

# kernel_folder SERIES
kernel_folder() {
	dirname "$("$MACHINE_SCRIPTS/path" kdir "$1")"
}

# release_of SERIES
release_of() {
	cat "$(kernel_folder "$1")/release"
}

# add_kernel SERIES: its modules and headers, and then the hook that its package would run.
add_kernel() {
	guest "cp -a '$(kernel_folder "$1")'/lib/modules/* /lib/modules &&
		/etc/kernel/postinst.d/dkms $(release_of "$1")"
}

# Without triggers, since reindexing the host's manuals takes minutes under emulation.
guest_dpkg() {
	guest "cd /tmp && dpkg --no-triggers $*"
}

site_start() {
	machine_start --model skx --kernel 6.1 --no-module --timeout 1800
	(cd "$OUT" && apt-get -q download dkms)
	guest "mount -t tmpfs hidden '$CHECKOUT' && mount -t tmpfs empty /lib/modules"
	guest_dpkg --install "'$OUT'/dkms_*.deb"
	add_kernel 6.1
}

# dkms_has_installed SERIES
dkms_has_installed() {
	local release

	release=$(release_of "$1")
	[[ $(guest "dkms status -k $release") == "fpmsr/$VERSION, $release, x86_64: installed" ]]
	[[ $(guest "modinfo -k $release -F vermagic fpmsr") == "$release "* ]]
}

# judged_through PATH...: the run in $output read exactly those paths, and found something ok.
# shellcheck disable=SC2154 # run sets it.
judged_through() {
	jq -en --arg paths "$*" 'input | (.read_through | join(" ")) == $paths and
		any(.findings[]; .verdict == "ok")' <<<"$output"
}

loads_on_demand() {
	guest 'test ! -e /sys/module/fpmsr'
	run -0 --separate-stderr guest 'cd / && fpmsr-check --metric SP_OPS,DP_OPS --json'
	judged_through msr perf papi
	[[ $(guest 'cat /sys/module/fpmsr/version') == "$VERSION" ]]
}

# The guest sees all the host's files, too many to search, so this looks where installers write.
nothing_is_left() {
	run -0 guest "find /usr/{,local/}{bin,include,src} /usr/share/{doc,licenses,man/man1} \
		/usr/share/bash-completion/completions /var/lib/dpkg/info /sys/module \
		-maxdepth 1 -name '*fpmsr*' 2>/dev/null
		find /lib/modules/ /var/lib/dkms /usr/local/share/{man,bash-completion} \
		-name '*fpmsr*' 2>/dev/null
		grep -l fpmsr /lib/modules/*/modules.*
		dkms status"
	diff /dev/null <(printf %s "$output")
}

teardown_file() {
	machine_stop
}
