#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# The examples and report with the real Slurm, launchers, node exporter and promtool.
# shellcheck disable=SC2016,SC2154 # the guest expands; bats sets stderr

load ../../guest/guest

setup_file() {
	boot skx --no-avx512 --timeout 900
	# Unpacked, since installing them would start their daemons on the host.
	(cd "$OUT" && apt-get -q download munge slurm{ctld,d,-client,-wlm-basic-plugins} prometheus{,-node-exporter})
	for package in "$OUT"/*.deb; do
		dpkg-deb -x "$package" "$OUT/$([[ $package == */prometheus* ]] && echo prometheus || echo slurm)"
	done
	guest tests/install/long/start-slurm
}

teardown_file() { machine_stop; }

teardown() { [[ ! ${exporter-} ]] || kill "$exporter"; }

# Waits until the health check has run from start to end at least once more.
node_after_a_health_check() {
	guest 'rm -f /tmp/checked; until [[ -e /tmp/checked && $(wc -l </tmp/checked) -gt 1 ]]; do sleep 1; done
		sinfo -h -o "%T: %E"'
}

@test "Slurm: a task for each CPU adds up to the node" {
	expect 1 guest 'fault dead:1
		srun --label -n 2 sh -c "fpmsr-check --tool none -C \$SLURM_PROCID --json; true" | fpmsr-check report --json'
	same "$(json '[([.findings[] | select(.verdict == "miscounts").cpus] | unique), .damaged]')" '[[[1]],[]]'
	expect 0 guest 'fault none; srun fpmsr-check --metric dp_ops --json | fpmsr-check report'
	contains "$output" 'Counters right?  yes'
}

@test "Slurm: a wrong PAPI table does not drain the node, and a dead core does" {
	guest 'echo HealthCheckProgram=/tmp/health-check >>/etc/slurm/slurm.conf
		echo HealthCheckInterval=5 >>/etc/slurm/slurm.conf; scontrol reconfigure'
	expect 1 guest 'fpmsr-check --tool papi'
	same "$(node_after_a_health_check)" 'idle: none'
	guest 'fault dead:1'
	same "$(node_after_a_health_check)" 'drained: fpmsr-check: a CPU differs from the others'
	guest 'scontrol shutdown'
}

@test "the output of pdsh and mpirun is merged" {
	print_run='jq -Mc ".host.name = \"n$0\"" tests/runs/schema1-0.2.0-emulated-skx.json'
	expect 1 fpmsr-check report < <(pdsh -R exec -w 1,2,3 sh -c "$print_run" %h)
	contains "${lines[-1]}" 'hosts: 3, odd: 0, damaged runs: 0'
	expect 1 fpmsr-check report < <(mpirun --allow-run-as-root --oversubscribe --tag-output -n 3 \
		sh -c "${print_run/\$0/\$OMPI_COMM_WORLD_RANK}" </dev/null)
	contains "${lines[-1]}" 'hosts: 3, odd: 0, damaged runs: 0'
}

@test "node exporter serves what the service writes, and the alert fires on it" {
	PATH=$OUT/prometheus/usr/bin:$PATH
	mkdir "$OUT/textfiles"
	guest "fault dead:1; FOLDER=\$OUT/textfiles $(sed -n 's/^ExecStart=//p' examples/fpmsr.service | sed 's/\$\$/$/g')"
	promtool check metrics <"$OUT/textfiles/fpmsr.prom"
	{ fpmsr-check report --format prometheus tests/runs || true; } | promtool check metrics

	address=127.0.0.1:$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
	prometheus-node-exporter --web.listen-address "$address" --collector.disable-defaults \
		--collector.textfile --collector.textfile.directory "$OUT/textfiles" 3>&- &
	exporter=$!
	expect 0 curl -s --noproxy '*' --retry 5 --retry-connrefused "http://$address/metrics"
	contains "$output" $'\nnode_textfile_scrape_error 0'
	contains "$output" $'\nfpmsr_odd_cpus 1'

	grep '^fpmsr_cpus' <<<"$output" | jq -Rn --arg rules "$PWD/examples/prometheus-alerts.yml" '{
		rule_files: [$rules],
		tests: [{input_series: [inputs | capture("(?<series>.*) (?<values>.*)")], interval: "1m",
			alert_rule_test: [{eval_time: "1m", alertname: "FlopCounterMiscounts", exp_alerts: [
				{exp_annotations: {summary: "CPUs miscount FLOPs; fpmsr-check names them."}}]}]}]}' \
		>"$OUT/rules-test.yml"
	promtool test rules "$OUT/rules-test.yml"
}
