# SPDX-License-Identifier: GPL-2.0
# What is built from the checkout, under build/machine, whenever it is stale.
# shellcheck disable=SC2154 # common.bash comes first.

# An outer make's flags and variables are not meant for these builds.
unset MAKEFLAGS MFLAGS MAKELEVEL

# Otherwise Kbuild remarks on the missing vmlinux and pahole, which looks like a warning of ours.
readonly WITHOUT_BTF=(CONFIG_DEBUG_INFO_BTF_MODULES= CONFIG_PAHOLE_VERSION=0 PAHOLE=none)

# make_tools TARGET
make_tools() {
	locked "$build/tools.lock" make -s -C "$machine" -f tools.mk OUT="$build" CACHE="$cache" "$@"
}

pack_initramfs() {
	local linux=$cache/linux-$1 image=$2 tree=$2.tree module

	[[ $image -nt $machine/guest/init && $image -nt $linux/release ]] && return
	rm -rf "$tree"
	mkdir -p "$tree"/{bin,modules}
	cp /bin/busybox "$tree/bin"
	cp "$machine/guest/init" "$tree"
	modprobe -d "$linux" -S "$(<"$linux/release")" -C /dev/null -a --show-depends \
		virtio_pci 9pnet_virtio 9p overlay | awk '$1 == "insmod" && !seen[$2]++ { print $2 }' |
		while read -r module; do
			cp "$module" "$tree/modules"
			echo "${module##*/}"
		done >"$tree/modules/order"
	(cd "$tree" && find . | cpio --quiet -o -H newc -R 0:0) >"$image.new"
	mv "$image.new" "$image"
	rm -r "$tree"
}

# build_initramfs KERNEL IMAGE
build_initramfs() {
	locked "$2.lock" pack_initramfs "$@"
}

module_sources() {
	(cd "$checkout" && find Kbuild dkms.conf kmod include -type f ! -name '.*' \
		! -name '*.o' ! -name '*.ko' ! -name '*.mod*' -print0 | sort -z)
}

# Kbuild writes beside the sources, so it gets a copy of them.
compile_module() {
	local linux=$cache/linux-$1 dir=$2 digest

	digest=$({
		module_sources | (cd "$checkout" && xargs -0 sha1sum)
		stat -c '%n %Y' "$linux/release"
		echo "${@:3}"
	} | sha1sum)
	[[ -e $dir/digest && $(<"$dir/digest") == "$digest" ]] && return

	rm -rf "$dir/source" "$dir/digest"
	mkdir -p "$dir/source"
	module_sources | (cd "$checkout" && xargs -0 cp --parents -t "$dir/source")
	make -s -j "$(nproc)" -C "$linux/build" M="$dir/source" "${WITHOUT_BTF[@]}" "${@:3}" \
		modules >&2 || die "the module does not build for Linux $1"
	cp "$dir/source/fpmsr.ko" "$dir/fpmsr.ko.new"
	mv "$dir/fpmsr.ko.new" "$dir/fpmsr.ko"
	echo "$digest" >"$dir/digest"
}

# build_module KERNEL [MAKE-ARGUMENT...]: prints the module's path.
build_module() {
	local dir=$build/module-$1

	# A build with arguments must not displace the one that machines load.
	(($# == 1)) || dir+=-custom
	locked "$dir.lock" compile_module "$1" "$dir" "${@:2}"
	echo "$dir/fpmsr.ko"
}
