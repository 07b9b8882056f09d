# SPDX-License-Identifier: GPL-2.0
# What build-deb and build-rpm share. Both take VERSION and the folder for the packages.

version=$1
out=$(realpath -m "$2")
name=fpmsr-$version
cd "${0%/*}/.." || exit

# shellcheck source=tests/machine/lib/debian.bash
source tests/machine/lib/debian.bash

# The package is built with its distribution's settings, not with those of the make that called us.
unset MAKEFLAGS MFLAGS MAKELEVEL BUILD DESTDIR PREFIX CFLAGS CPPFLAGS LDFLAGS

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$out"

# install_debian_tools PACKAGE...: those, and the build dependencies.
install_debian_tools() {
	host_install build-essential "$@"
	dpkg-checkbuilddeps 2>/dev/null && return
	host_apt update || true
	host_apt build-dep -y --no-install-recommends ./
}

# Copies the sources, without anything built from them, to $work/$name.
stage_sources() {
	mkdir "$work/$name"
	tar -c --exclude=./.git --exclude="./${out#"$PWD"/}" \
		--exclude-from=<(sed 's|^/|./|; s|/$||' .gitignore) . |
		tar -x --no-same-owner -C "$work/$name"
}

# fill_in TEMPLATE DATE_FORMAT: the version is in dkms.conf alone, the maintainer in debian/control.
fill_in() {
	local changed maintainer

	changed=$(git log -1 --format=%ct 2>/dev/null || stat -c %Y dkms.conf)
	maintainer=$(sed -n 's/^Maintainer: //p' debian/control)
	sed -e "s|@VERSION@|$version|" -e "s|@MAINTAINER@|$maintainer|" \
		-e "s|@DATE@|$(LC_ALL=C date -u -d "@${SOURCE_DATE_EPOCH:-$changed}" "$2")|" "$1"
}
