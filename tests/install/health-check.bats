#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# The examples for Slurm and NHC, against mocks that record how they are called.

bats_require_minimum_version 1.5.0

# mock NAME 'SHELL LINE'
mock() {
	printf '#!/bin/bash\necho "%s $*" >>calls\n%s\n' "$1" "$2" >"$1"
	chmod +x "$1"
}

setup() {
	examples=$BATS_TEST_DIRNAME/../../examples
	cd "$BATS_TEST_TMPDIR" || return
	PATH=$PWD:$PATH
	mock logger 'cat >syslog'
	mock scontrol 'echo "NodeName=node7 State=IDLE ThreadsPerCore=2"'
	mock die ''
}

# slurm STATUS and nhc STATUS: run the example while fpmsr-check exits with STATUS.
slurm() {
	mock fpmsr-check "echo the report; exit $1"
	SLURMD_NODENAME=node7 "$examples/slurm-health-check"
}

nhc() {
	mock fpmsr-check "exit $1"
	# shellcheck source=examples/fpmsr.nhc
	source "$examples/fpmsr.nhc"
	check_fpmsr 5
}

@test "Slurm: an odd CPU drains the node, and the report is logged" {
	run -0 slurm 1
	grep -x 'fpmsr-check --tool none --fail-on odd-cpu --deadline 30' calls
	grep '^scontrol update NodeName=node7 State=DRAIN Reason=fpmsr-check: ' calls
	grep -x 'the report' syslog
}

@test "Slurm: no other status drains it" {
	for checker_status in 0 2 77 127; do
		run -0 slurm "$checker_status"
	done
	[[ $(grep -c ^fpmsr-check calls) == 4 && $(grep -c ^logger calls) == 3 ]]
	run -1 grep scontrol calls
}

@test "Slurm: a drained node keeps its reason" {
	mock scontrol 'echo "NodeName=node7 State=IDLE+DRAIN ThreadsPerCore=2"'
	run -0 slurm 1
	[[ $(grep scontrol calls) == 'scontrol show node node7' ]]
}

@test "NHC: an odd CPU fails the node" {
	run -1 nhc 1
	grep -x 'fpmsr-check --tool none --fail-on odd-cpu --deadline 5' calls
	grep '^die 1 check_fpmsr: ' calls
}

@test "NHC: no other status fails it" {
	for checker_status in 0 2 77 127; do
		run -0 nhc "$checker_status"
	done
	run -1 grep die calls
}

@test "both log a CPU that they could not check" {
	slurm 0
	nhc 0
	[[ ! -e syslog ]]
	mock fpmsr-check "echo 'Not checked:  CPU 3'"
	for check in check_fpmsr "$examples/slurm-health-check"; do
		"$check"
		grep 'CPU 3' syslog
		rm syslog
	done
}
