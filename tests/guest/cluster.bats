#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# Three test machines under ClusterShell.

load guest

setup_file() {
	for node in node1 node2 node3; do
		tests/machine/start "$BATS_FILE_TMPDIR/$node" --owner $$ --hostname $node
	done
}

teardown_file() {
	for node in node1 node2 node3; do
		tests/machine/stop "$BATS_FILE_TMPDIR/$node"
	done
}

# on_all CLUSH-OPTION 'LINE'
on_all() {
	clush -S -R exec -w 'node[1-3]' "$1" "tests/machine/exec $BATS_FILE_TMPDIR/%h '$2'" </dev/null
}

@test "clush -b folds identical hosts into one" {
	expect 0 on_all -b 'fpmsr-check --metric dp_ops'
	contains "$output" 'node[1-3] (3)'
}

@test "report names the odd host and CPU" {
	tests/machine/exec "$BATS_FILE_TMPDIR/node2" 'fault high:1'
	expect 1 on_all -N 'fpmsr-check --json'
	runs=$output
	expect 1 fpmsr-check report <<<"$runs"
	contains "${lines[0]}" 'AMD Zen 1: node[1-3] '
	contains "${lines[1]}" 'yes, but no on node2'
	contains "${output#*Odd: node2 }" 'CPU 1 miscounts (layer hardware, odd-cpu)'
	expect 1 fpmsr-check report --json <<<"$runs"
	same "$(finding PAPI_DP_OPS '(.verdict, .cpus, .hosts)')" \
		'miscounts [1] ["node2"]; ok [0] ["node2"]; ok [0,1] ["node1","node3"]'

	# A health check clears the counters' fault, and leaves that of PAPI's table.
	expect 0 tests/machine/exec "$BATS_FILE_TMPDIR/node2" 'fault none; fpmsr-check --tool none --json'
	expect 1 fpmsr-check report --json <<<"$runs"$'\n'"$output"
	same "$(json '[.findings[] | select(.hosts | index("node2")).verdict] | unique - ["ok", "unavailable", "not-measured"]')" \
		'["mis-mapped"]'
}
