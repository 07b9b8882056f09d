#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# The command line, and output that cannot be written.
# shellcheck disable=SC2154 # bats sets stderr

load ../common

@test "bad usage gives exit 2 and says what is wrong" {
	while IFS='|' read -r arguments message; do
		# shellcheck disable=SC2086 # split on purpose
		expect 2 fpmsr-check $arguments
		contains "$stderr" "$message"
		same "$output" ''
	done <<-'END'
		--bogus|unknown option --bogus
		-x|unknown option -x
		audti|unexpected 'audti' (did you mean audit?)
		zzz|unexpected 'zzz'; see
		audit --metric papi_dp_op tests/data/papi.csv|(did you mean DP_OPS?)
		audit --cpu saphirerapids tests/data|(did you mean sapphirerapids?)
		--cpu skx|--cpu is not an option of this command
		-C 3-1|a CPU list
		-C 8000|not online
		--matmul 0|from 1 to 10000
		--metric|needs a value
		--metric nonsense|no FP metric has this name
		--fail-on broken|odd-cpu
		--deadline soon|seconds
		--tool vtune|papi, perf and likwid, or none
		--tool none,perf|papi, perf and likwid, or none
		--tool perf --mapping tests/data|does not go with it
		--metric dp_osp|(did you mean DP_OPS
		--force|only for --fix
		--papi /absent.so --mapping tests/data/zen/FLOPS_DP.txt|/absent.so
		--mapping absent.csv|absent.csv: No such file
		audit --cpu z80 tests/data|not a CPU's name
		audit --cpu skx --run x|exclude each other
	END
}

@test "--cpu takes code names" {
	for pair in Genoa:amd64_fam19h_zen4 turin:amd64_fam1ah_zen5 sapphirerapids:spr; do
		run --separate-stderr fpmsr-check audit --json --cpu "${pair%:*}" tests/data/papi.csv
		same "$(json '[.findings[].pmu] | unique[]')" "${pair#*:}"
	done
}

@test "the version is that of dkms.conf" {
	expect 0 fpmsr-check --version
	contains "$(cat dkms.conf)" "PACKAGE_VERSION=\"${output#fpmsr-check }\""
}

@test "a full disk or a closed pipe is no success" {
	expect 2 sh -c 'fpmsr-check audit tests/data/zen >/dev/full'
	expect 2 bash -c 'set -o pipefail; { sleep 0.2; fpmsr-check audit tests/data/zen; } | true'
	same "$stderr" ''
	expect 2 bash -c 'set -o pipefail; { sleep 0.2; fpmsr-check audit; } | true'
	[[ $stderr != *'cannot write'* ]]
	expect 2 fpmsr-check audit tests/data/papi.csv --fix /dev/full
	expect 2 fpmsr-check audit tests/data/papi.csv --fix "$BATS_TEST_TMPDIR/absent/out.csv"
}

@test "colour appears only on a terminal, and NO_COLOR stops it" {
	on_terminal() { script -qec "env TERM=xterm $* fpmsr-check audit tests/data/zen" /dev/null; }
	contains "$(on_terminal)" $'\e[32mok'
	[[ $(on_terminal NO_COLOR=1)$(fpmsr-check audit tests/data/zen) != *$'\e'* ]]
}

@test "a child whose parent is killed as it starts goes no further" {
	cd "$BATS_TEST_TMPDIR"
	cc -shared -fPIC "$TOP/tests/cli/orphaned.c" -o orphaned.so
	printf '#!/bin/sh\ntouch perf-ran\n' >perf
	chmod +x perf
	echo 'int creat(const char *, int);
		[[gnu::constructor]] void loaded(void) { creat("papi-ran", 0600); }' |
		cc -shared -fPIC -x c - -o libpapi.so
	# orphan SIGNAL: prints what was started, once the last child has closed its output.
	orphan() {
		rm -f ./*-ran
		run setsid -w env PATH="$PWD:$PATH" LD_LIBRARY_PATH="$PWD" SIGNAL="$1" \
			LD_PRELOAD="$PWD/orphaned.so" fpmsr-check info
		find . -name '*-ran' | sort | xargs
	}

	same "$(orphan 0)" './papi-ran ./perf-ran'
	[[ $(orphan 15) != *perf* ]]
	same "$(orphan 9)" ''
}
