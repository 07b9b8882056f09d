# SPDX-License-Identifier: GPL-2.0
# How each part of the cache is made. A recipe's last argument is its folder.
#
# A kernel's folder holds vmlinux, release, build (KDIR) and lib/modules.
# shellcheck disable=SC2154 # common.bash comes first.

# Raise this to make every cache anew.
# shellcheck disable=SC2034
readonly RECIPES_REVISION=2

# Debian 12's and 13's own QEMU cannot write registers from a plugin; the backport can.
recipe_qemu() {
	local dir=$1

	use_suite "$dir/scratch" trixie trixie-backports
	unpack_with_dependencies "$dir" -t trixie-backports qemu-system-x86
	bind_to_tree "$dir" "$dir/usr/bin/qemu-system-x86_64"

	# No binary package has the plugin header.
	cd "$dir/scratch" || return
	suite_apt apt-get source --download-only -t trixie-backports qemu
	mkdir "$dir/include"
	tar -xOf qemu_*.orig.tar.* --wildcards --occurrence=1 '*/include/*/qemu-plugin.h' \
		>"$dir/include/qemu-plugin.h"
}

recipe_trixie() {
	local dir=$1

	use_suite "$dir/scratch" trixie
	unpack_with_dependencies "$dir" papi-tools libpapi-dev libpfm4-dev likwid
	bind_to_tree "$dir" "$dir"/usr/{bin,sbin}/*
}

# The newest perf, whose tables and listings differ from those of Debian 12's.
recipe_perf() {
	local dir=$1

	use_suite "$dir/scratch" trixie trixie-backports
	unpack_with_dependencies "$dir" -t trixie-backports linux-perf
	bind_to_tree "$dir" "$dir/usr/bin/perf"
}

# The kernel's style checker, and perf's tables.
recipe_source() {
	local dir=$1

	use_suite "$dir/scratch" bookworm
	unpack "$dir/scratch" linux-source-6.12
	tar -xf "$dir"/scratch/usr/src/linux-source-*.tar.xz -C "$dir" --strip-components=1 \
		--wildcards '*/scripts/'{checkpatch.pl,spelling.txt,const_structs.checkpatch} \
		'*/tools/perf/pmu-events/arch'
}

# QEMU starts an ELF kernel directly, which saves decompressing it under emulation.
unpack_vmlinuz() {
	local setup_sectors offset length

	setup_sectors=$(od -An -tu1 -j 497 -N 1 "$1")
	read -r offset length < <(od -An -tu4 -j 584 -N 8 "$1")
	# The payload's last four bytes are its unpacked size.
	dd if="$1" of="$1.payload" iflag=skip_bytes,count_bytes bs=1M \
		skip=$(((setup_sectors + 1) * 512 + offset)) count=$((length - 4))
	xz -dc "$1.payload" >"$2" || zstd -dc "$1.payload" >"$2"
}

# Only the modules that a machine without devices can use: depmod is slow on all of them.
keep_useful_modules() {
	local from=$1 dir=$2 release=$3

	mkdir -p "$dir/lib/modules/$release"
	cd "$from/lib/modules/$release" || return
	find . -type f -regextype egrep -regex \
		'./(modules\..*|kernel/(arch/x86/kernel|drivers/virtio|net/9p|fs/(9p|fscache|netfs|overlayfs))/.*)' \
		-exec cp --parents -t "$dir/lib/modules/$release" {} +
	find "$dir/lib/modules" -name '*.ko.xz' -exec xz -d {} +
	depmod -b "$dir" "$release"
	ln -s "$dir/build" "$dir/lib/modules/$release/build"
}

# Headers of another suite need that suite's compiler and build tools.
unpack_foreign_headers() {
	local tree=$1 release=$2 tools programs

	unpack_with_dependencies "$tree" "${@:3}" "linux-headers-$release"
	mapfile -t programs < <(find "$tree"/usr/{bin,lib/gcc,lib/linux-kbuild-*,libexec} \
		-type f -executable)
	bind_to_tree "$tree" "${programs[@]}"

	# Where gcc looks for its assembler before it tries PATH.
	tools=$tree/usr/x86_64-linux-gnu/bin
	mkdir -p "$tools"
	ln -sf "$tree/usr/bin/x86_64-linux-gnu-as" "$tools/as"
	echo "override CROSS_COMPILE = $tree/usr/bin/x86_64-linux-gnu-" \
		>>"$tree/usr/src/linux-headers-$release/.kernelvariables"
}

unpack_headers() {
	local tree=$1 release=$2 suite=$3 headers=linux-headers-$2 parts

	case $suite in
	bookworm)
		mapfile -t parts < <(dependencies "$headers" 'linux-(headers|kbuild)-.*')
		unpack "$tree" "$headers" "${parts[@]}"
		;;
	trixie) unpack_foreign_headers "$tree" "$release" -t trixie-backports ;;
	*) unpack_foreign_headers "$tree" "$release" ;;
	esac
	sed -i "s|\([ =]\)/usr/src/|\1$tree/usr/src/|" "$tree/usr/src/$headers/Makefile"
	# With it, each module build would need pahole.
	rm -f "$tree/usr/src/$headers/vmlinux"
}

# recipe_stock_kernel SERIES SUITE DIR
recipe_stock_kernel() {
	local series=$1 suite=$2 dir=$3 suites=("$2") image release parts

	[[ $suite != trixie ]] || suites+=(trixie-backports)
	use_suite "$dir/scratch" "${suites[@]}"
	image=$(newest_package "linux-image-${series/./\\.}\\.[0-9.]+(-[0-9]+|\\+deb[0-9]+)-amd64")
	[[ $image ]] || die "$suite has no Linux $series"
	release=${image#linux-image-}
	echo "$release" >"$dir/release"

	mapfile -t parts < <(dependencies "$image" 'linux-(base|binary|modules)-[0-9].*')
	unpack "$dir/scratch/image" "$image" "${parts[@]}"
	unpack_vmlinuz "$(find "$dir/scratch/image" -type f -name 'vmlinuz*' | sed -n 1p)" \
		"$dir/vmlinux"
	keep_useful_modules "$dir/scratch/image" "$dir" "$release"

	unpack_headers "$dir/headers" "$release" "$suite"
	ln -s "headers/usr/src/linux-headers-$release" "$dir/build"
}

recipe_debug_kernel() {
	local dir=$1 wanted=$machine/debug.config release

	host_install bc bison flex libelf-dev
	use_suite "$dir/scratch" bookworm
	unpack "$dir/scratch" linux-source-6.12
	mkdir "$dir/build"
	cd "$dir/build" || return
	tar -xf "$dir"/scratch/usr/src/linux-source-*.tar.xz --strip-components=1
	# Debian's compiler, for modules too: built by GCC 16, this kernel does not boot.
	echo 'override CROSS_COMPILE = /usr/bin/' >.kernelvariables

	make KCONFIG_ALLCONFIG="$wanted" allnoconfig
	if grep '^CONFIG_.*=[^n]' "$wanted" | grep -vxFf .config; then
		die "the kernel's configuration dropped the options above"
	fi
	nice -n 19 make -j "$(nproc)" vmlinux modules

	release=$(make -s kernelrelease)
	echo "$release" >"$dir/release"
	make INSTALL_MOD_PATH="$dir" modules_install
	objcopy --strip-debug vmlinux "$dir/vmlinux"
}
