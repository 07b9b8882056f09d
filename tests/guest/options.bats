#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# The live check on Skylake-SP, its options, and the PAPIs that it may meet.
# shellcheck disable=SC2016,SC2154 # the guest expands; bats sets stderr

load guest

setup_file() { boot skx; }
teardown_file() { machine_stop; }

@test "Skylake-SP is healthy, and VEC_DP gets a fix" {
	check 1 ''
	is_healthy
	same "$(witness PAPI_VEC_DP)" 'dp-add-scalar 0 1'
	same "$(json .not_covered)" '[]'
	contains "$(finding PAPI_VEC_DP .fix)" 512B_PACKED_DOUBLE
}

@test "a wrong weight is named" {
	sed '11s/N1|4|/N1|2|/' tests/data/papi.csv >"$OUT/weight.csv"
	check 1 '--mapping $OUT/weight.csv --metric sp_ops,dp_ops'
	same "$(verdicts PAPI_SP_OPS)" 'ok [0,1]'
	same "$(finding PAPI_DP_OPS '(.line, .witness, .expected, .observed, .cause)')" \
		'11 dp-add-256 4 2 FP_ARITH:256B_PACKED_DOUBLE has weight 2; it needs 4'
}

@test "a wrong weight for 512-bit work is found on the counters" {
	sed '11s/N0|8|/N0|4|/' tests/data/papi.csv >"$OUT/wide.csv"
	check 1 '--mapping $OUT/wide.csv --metric dp_ops'
	same "$(witness PAPI_DP_OPS)" 'dp-add-512 8 4'
}

@test "LIKWID's and perf's files are judged and mended live" {
	check 1 '--mapping tests/data/skylakeX/MEM_DP.txt --mapping tests/data/skylakex/events.json'
	same "$(verdicts 'DP [MFLOP/s]')" 'ok [0,1]'
	same "$(witness tma_info_system_gflops)" 'dp-add-512 8 0'
	contains "$(finding tma_info_system_gflops .fix)" 0x60
}

@test "libpapi's own arithmetic on a derived preset is not counted with a matrix product" {
	check 0 '--metric dp_ops --matmul 37'
	same "$(json '[.matmul[] | select(.read_through == "papi") | [.low, .high]]')" \
		'[[0,0],[0,0],[101306,101306]]'
}

@test "a health check fails on an odd core and not on a wrong table" {
	check 0 '--fail-on odd-cpu'
	check 1 '--fail-on odd-cpu --metric dp_ops' high:1
	check 0 '--fail-on odd-cpu --metric dp_ops' perf-only
}

@test "a baseline excuses old findings and no new ones" {
	check 1 ''
	echo "$output" >"$OUT/baseline.json"
	check 0 '--baseline $OUT/baseline.json'
	check 1 '--baseline $OUT/baseline.json' dead:0
}

@test "a CPU outside the cpuset is listed as not checked" {
	expect 0 guest 'fault dead:0; mkdir /tmp/cpuset; mount -t cgroup -o cpuset none /tmp/cpuset; cd /tmp/cpuset
		mkdir one; cd one; echo 1 >cpuset.cpus; echo 0 >cpuset.mems; echo $$ >tasks
		fpmsr-check --metric dp_ops'
	contains "$output" 'Not checked:  CPU 0'
	expect 0 guest 'echo $$ >/tmp/cpuset/one/tasks; fpmsr-check numerics --function denormals --json'
	same "$(json '[.not_checked, ([.numerics[].cpus] | unique)]')" '[[0],[[1]]]'
	expect 0 guest 'echo $$ >/tmp/cpuset/one/tasks; fpmsr-check numerics --function denormals'
	[[ $output == *'Not checked'*'CPU 0'* ]]
	expect 2 guest 'fpmsr-check -C 2'
}

@test "what the deadline cuts off is not measured" {
	check 77 '--deadline 0.001 --metric dp_ops'
	nothing_is_ok deadline
}

@test "work that cannot run here is no pass" {
	printf 'CPU,skx\nPRESET,PAPI_HP_OPS,DERIVED_POSTFIX,N0|0|*|,FP_ARITH:SCALAR_DOUBLE\n' >"$OUT/hp.csv"
	check 77 '--mapping $OUT/hp.csv --metric hp_ops'
	nothing_is_ok ''
}

@test "an ordinary user is checked through perf" {
	expect 0 guest 'fault none; cp build/fpmsr-check /tmp/copy; cd /
		setpriv --reuid 1000 --regid 1000 --clear-groups /tmp/copy --metric dp_ops --json'
	same "$(json .read_through)" '["perf","papi"]'
	contains "$stderr" 'run as root'
}

@test "PAPI 7.1 is judged by the same executable" {
	expect 0 guest "fault none; $(with_later_papi) --metric sp_ops,dp_ops --json"
	is_healthy
	same "$(json .host.papi)" 7.1.0
	contains "$(finding PAPI_DP_OPS .file)" papi/7.1/papi_events.csv
}

@test "--papi names the library" {
	check 0 '--papi libpapi.so.7.0 --metric sp_ops,dp_ops'
	is_healthy
	check 2 '--papi libm.so.6'
	contains "$stderr" 'not a libpapi'
}

@test "the library's own table is judged, not a file that differs from it" {
	expect 0 guest 'fault none; table=$(echo /usr/share/papi/*/papi_events.csv)
		sed "s/N1|2|/N1|3|/" $table >/tmp/edited; mount --bind /tmp/edited $table
		fpmsr-check --metric dp_ops --json; s=$?; umount $table; exit $s'
	same "$(finding PAPI_DP_OPS '(.verdict, .line)')" ok
	contains "$stderr" 'differs from the table in'
}

@test "a table on which PAPI aborts is still judged" {
	sed '11s/DERIVED_POSTFIX/DERIVED_SUM/' tests/data/papi.csv >"$OUT/abort.csv"
	check 1 '--mapping $OUT/abort.csv --metric dp_ops'
	same "$(finding PAPI_DP_OPS '(.verdict, .line)')" 'mis-mapped 11'
	check 1 '--mapping $OUT/abort.csv --metric sp_ops'
	contains "$(finding PAPI_SP_OPS '(.verdict, .cause)')" 'not-measured not read through papi: PAPI did not finish'
}

@test "a module of another release gets a clear message" {
	version=$(fpmsr-check --version | cut -d' ' -f2)
	expect 0 guest "fault none; sed 's/${version//./\\.}/${version//[0-9]/9}/g' \$FPMSR_KO >/tmp/other.ko
		rmmod fpmsr; insmod /tmp/other.ko; fpmsr-check --metric dp_ops; s=\$?
		rmmod fpmsr; insmod \$FPMSR_KO; exit \$s"
	contains "$stderr" "fpmsr.ko is release ${version//[0-9]/9} and fpmsr-check is $version"
}

@test "where PAPI is absent the raw events are judged" {
	expect 0 guest 'fault none; rm /usr/lib/x86_64-linux-gnu/libpapi.so*; fpmsr-check --json'
	[[ $output$stderr != *PAPI* ]]
	same "$(verdicts FP_ARITH_INST_RETIRED:256B_PACKED_DOUBLE)" 'ok [0,1]'
	same "$(verdicts FP_ARITH_INST_RETIRED:512B_PACKED_DOUBLE)" 'ok [0,1]'
	check 77 '--metric dp_ops'
	same "$(finding PAPI_DP_OPS '(.verdict, .cause)')" 'unavailable PAPI is not installed'
}
