# SPDX-License-Identifier: GPL-2.0
# Watching a running machine, whose folder is $dir.
# shellcheck disable=SC2154 # common.bash comes first.

readonly KERNEL_REPORT='WARNING:|BUG:|Oops|UBSAN:|Kernel panic|Call Trace:|unchecked MSR access'

# Checks the command line too, since a process id can be reused.
is_running() {
	local arguments

	[[ -s $dir/pid ]] &&
		mapfile -d '' arguments 2>/dev/null <"/proc/$(<"$dir/pid")/cmdline" &&
		[[ ${arguments[*]} == *"$dir/console"* ]]
}

# A read that times out, which is cheaper than starting sleep fifty times a second.
pause() {
	[[ ${silence-} ]] || exec {silence}<> <(:)
	read -r -t 0.02 -u "$silence" || true
}

halt() {
	# The guest has nothing to save: its writes to the shares are not cached.
	! is_running || kill -KILL "$(<"$dir/pid")" 2>/dev/null || true
	while is_running; do pause; done
}

# fail STATUS MESSAGE
fail() {
	note "$2; the console follows"
	cat "$dir/console" "$dir/qemu.log" | tr -d '\r' >&2
	exit "$1"
}

# check_console OFFSET: fail if the kernel has reported a bug since that byte.
check_console() {
	if grep -aqE "$KERNEL_REPORT" < <(tail -c "+$(($1 + 1))" "$dir/console"); then
		fail "$EXIT_KERNEL_REPORT" "the kernel reported a bug"
	fi
}

# await OFFSET SECONDS COMMAND...: poll until COMMAND succeeds, minding the console from OFFSET.
await() {
	local deadline=$((SECONDS + $2))

	until "${@:3}"; do
		if ! is_running; then
			check_console "$1"
			fail "$EXIT_MACHINE" "the machine has stopped"
		elif ((SECONDS > deadline)); then
			halt
			fail "$EXIT_TIMEOUT" "timed out after $2 s"
		fi
		pause
	done
	check_console "$1"
}
