# SPDX-License-Identifier: GPL-2.0
# The cache: one folder for each part, made on first need by a recipe.
# shellcheck disable=SC2154 # common.bash comes first.

# shellcheck source=tests/machine/lib/debian.bash
source "$machine/lib/debian.bash"
# shellcheck source=tests/machine/lib/recipes.bash
source "$machine/lib/recipes.bash"

# Parts hold absolute paths, so they are made in place; the stamp, written last, commits one.
is_cached() {
	[[ -e $cache/$1/.complete-$RECIPES_REVISION ]]
}

make_part() {
	local part=$1 dir=$cache/$1

	is_cached "$part" && return
	note "setting up $part in $cache"
	rm -rf "$dir"
	mkdir -p "$dir/scratch"
	logged "$cache/$part.log" "${@:2}" "$dir"
	rm -rf "$dir/scratch"
	touch "$dir/.complete-$RECIPES_REVISION"
}

# need_part PART RECIPE...
need_part() {
	is_cached "$1" || locked "$cache/$1.lock" make_part "$@"
}

need_host_packages() {
	host_has "$@" && return
	note "installing $*"
	locked "$cache/host.lock" logged "$cache/host.log" host_install "$@"
}

# need NAME: set up qemu, trixie, perf, source or a kernel.
need() {
	case $1 in
	qemu | trixie | perf | source) need_part "$1" "recipe_$1" ;;
	5.10) need_part linux-5.10 recipe_stock_kernel 5.10 bullseye ;;
	6.1 | 6.12) need_part "linux-$1" recipe_stock_kernel "$1" bookworm ;;
	7) need_part linux-7 recipe_stock_kernel 7 trixie ;;
	debug) need_part linux-debug recipe_debug_kernel ;;
	*) die "no kernel '$1': there are 5.10, 6.1, 6.12, 7 and debug" ;;
	esac
}
