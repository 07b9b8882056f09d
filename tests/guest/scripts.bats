#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# The scripts behind make run, make deps and make test-silicon, on a machine that has a PMU.
# shellcheck disable=SC2016,SC2154 # the guest expands; bats sets stderr

load guest

setup_file() { boot zen1 --hostname private-name; }
teardown_file() { machine_stop; }

# mock NAME SCRIPT
mock() {
	mkdir -p "$OUT/$BATS_TEST_NUMBER"
	printf '#!/bin/sh\n%s\n' "$2" >"$OUT/$BATS_TEST_NUMBER/$1"
	chmod +x "$OUT/$BATS_TEST_NUMBER/$1"
	mocks=$OUT/$BATS_TEST_NUMBER
}

@test "make run checks the PMU that is there, and a fault is a verdict" {
	expect 0 guest 'fault dead:1; scripts/run --metric dp_ops --json'
	same "$(json '[.host.name, .read_through]')" '["private-name",["msr","perf","papi"]]'
	same "$(verdicts PAPI_DP_OPS)" 'ok [0]; miscounts hardware [1]'
}

@test "where the module cannot be had, make run checks through perf alone" {
	mock make 'exit 2'
	expect 0 guest "fault dead:1; rmmod fpmsr; PATH=$mocks:\$PATH scripts/run --metric dp_ops --json
		s=\$?; insmod \$FPMSR_KO; exit \$s"
	same "$(json '[.host.name, .read_through]')" '["private-name",["perf","papi"]]'
	same "$(verdicts PAPI_DP_OPS)" 'ok [0]; miscounts hardware-or-perf [1]'
	contains "$stderr" 'through perf alone'
}

@test "without sudo, make run checks through perf alone" {
	mock sudo 'exit 1'
	expect 0 guest "fault dead:1; cp -r $mocks /tmp/mocks; chmod -R a+rx /tmp/mocks
		PATH=/tmp/mocks:\$PATH setpriv --reuid 65534 scripts/run --metric dp_ops --json"
	same "$(verdicts PAPI_DP_OPS)" 'ok [0]; miscounts hardware-or-perf [1]'
}

@test "make test-silicon fails on a wrong count only, and leaves the run without the host's name" {
	expect 0 guest 'fault none; tests/silicon $OUT/sound.json'
	contains "$output" 'Wrong            FP_INS'
	expect 1 guest 'fault high:1; tests/silicon $OUT/high.json'
	output=$(<"$OUT/high.json")
	same "$(verdicts PAPI_DP_OPS) $(json .host.name)" 'ok [0]; miscounts hardware [1] silicon'
	[[ $output != *private-name* ]]
}

@test "make deps installs the compiler of the running kernel" {
	mock dpkg-query 'case $* in *gcc*) ;; *) echo installed ;; esac'
	mock apt-cache 'test -e /tmp/updated'
	mock apt-get 'touch /tmp/updated; echo "$*" >&2'
	expect 0 guest "PATH=$mocks:\$PATH scripts/deps build"
	contains "$stderr" 'install gcc gcc-12'
}

@test "make deps turns on RHEL's builder repository, and goes on without the kernel's headers" {
	mock dnf 'case $* in
		*repolist*) printf "%s\n" "baseos  BaseOS  enabled" "crb  CRB  disabled" "crb-source  CRB  disabled" ;;
		*kernel-devel*) exit 1 ;;
		*) echo "$*" ;;
		esac'
	ln -s /usr/bin/{grep,sed,uname} "$mocks"
	expect 0 guest "PATH=$mocks scripts/deps build"
	contains "$output" '-y --enablerepo=crb install gcc'
	contains "$stderr" 'the module cannot be built'
}
