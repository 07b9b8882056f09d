# SPDX-License-Identifier: GPL-2.0
# Packages: installed on the host, or unpacked from any Debian suite without touching it.
# shellcheck disable=SC2154 # common.bash comes first.

as_root() {
	if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

host_apt() {
	as_root env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300 "$@"
}

host_has() {
	local states

	states=$(dpkg-query -W -f '${db:Status-Status}\n' "$@" 2>/dev/null) &&
		! grep -qvx installed <<<"$states"
}

host_install() {
	host_has "$@" && return
	# A broken third-party source fails the update, and does not matter here.
	host_apt update || true
	host_apt install -y --no-install-recommends "$@"
}

# The Debian mirror that the host's apt uses.
mirror() {
	# shellcheck disable=SC2016 # apt expands this.
	apt-get indextargets --format '$(REPO_URI)' 'Created-By: Packages' 'Origin: Debian' \
		'Label: Debian' 'Component: main' | sed -n 1p
}

# The host's sources for Debian's security updates, which carry the current kernels.
security_sources() {
	# shellcheck disable=SC2016 # apt expands this.
	apt-get indextargets --format '$(REPO_URI) $(RELEASE)' 'Created-By: Packages' \
		'Label: Debian-Security' 'Component: main' "Codename: $1-security" | sort -u
}

# suite_apt TOOL ARGUMENT...: an apt tool on the private state that use_suite made.
suite_apt() {
	"$1" -q -o Dir::Etc::SourceList="$apt_state/sources.list" \
		-o Dir::Etc::SourceParts=/dev/null -o Dir::Etc::Preferences=/dev/null \
		-o Dir::Etc::PreferencesParts=/dev/null \
		-o Dir::State="$apt_state" -o Dir::State::status="$apt_state/status" \
		-o Dir::Cache="$apt_state" -o Dir::Log="$apt_state" -o Debug::NoLocking=1 \
		-o Acquire::Languages=none -o Acquire::Retries=3 -o APT::Install-Recommends=0 \
		-o APT::Sandbox::User="$(id -un)" "${@:2}"
}

# use_suite DIR SUITE...: start an empty apt state in DIR that knows those suites.
use_suite() {
	local options='[arch=amd64 signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]'
	local uri suite

	[[ $(mirror) ]] || host_apt update || true
	uri=$(mirror)
	[[ $uri ]] || die "the host's apt uses no Debian mirror"

	apt_state=$1
	mkdir -p "$apt_state"/{lists,archives}/partial
	: >"$apt_state/status"
	for suite in "${@:2}"; do
		echo "deb $options $uri $suite main"
		[[ $suite != *-backports ]] || echo "deb-src $options $uri $suite main"
		security_sources "$suite" | while read -r source; do
			echo "deb $options $source main"
		done
	done >"$apt_state/sources.list"
	suite_apt apt-get update --error-on=any
}

# newest_package REGEX: the matching name that sorts last as a version.
newest_package() {
	suite_apt apt-cache pkgnames | { grep -Ex "$1" || true; } | sort -V | tail -n 1
}

# dependencies PACKAGE REGEX: its direct dependencies that match.
dependencies() {
	suite_apt apt-cache depends --important "$1" | sed -n 's/^ *|\?Depends: //p' | grep -Ex "$2"
}

# unpack_downloads TREE: no maintainer script runs, so this needs no privilege.
unpack_downloads() {
	local package

	mkdir -p "$1/usr/lib"
	ln -sfn usr/lib "$1/lib"
	for package in "$apt_state"/archives/*.deb; do
		dpkg-deb --fsys-tarfile "$package" |
			tar -x -C "$1" --keep-directory-symlink --no-same-owner \
				--exclude=./usr/share/{doc,locale,man}
	done
	rm "$apt_state"/archives/*.deb
}

# unpack TREE PACKAGE...: those packages alone.
unpack() {
	(cd "$apt_state/archives" && suite_apt apt-get download "${@:2}")
	unpack_downloads "$1"
}

# unpack_with_dependencies TREE APT-ARGUMENT...
unpack_with_dependencies() {
	suite_apt apt-get install -y --download-only "${@:2}"
	unpack_downloads "$1"
}

# bind_to_tree TREE PROGRAM...: make programs run with TREE's C library, which is newer
# than the host's. Unlike a chroot this needs no privilege, and also works in the guest.
bind_to_tree() {
	local libraries=$1/usr/lib/x86_64-linux-gnu program

	for program in "${@:2}"; do
		[[ -f $program && ! -L $program ]] || continue
		patchelf --print-interpreter "$program" &>/dev/null || continue
		patchelf --force-rpath --set-rpath "$libraries:$1/usr/lib" "$program"
		patchelf --set-interpreter "$libraries/ld-linux-x86-64.so.2" "$program"
	done
}
