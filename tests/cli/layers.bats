#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# The lint check of the folders' order can fail.
# shellcheck disable=SC2154 # bats sets stderr

load ../common

@test "an include against the order of the folders, or a heap of files, is refused" {
	copy=$BATS_TEST_TMPDIR/user
	cp -r user "$copy"
	expect 0 scripts/layers "$copy"
	echo '#include "cmd/options.h"' >>"$copy/check/check.h"
	echo '#include "judge/judge.h"' >>"$copy/counter/perf/perf.c"
	echo '#include "formats/papi/papi.h"' | tee -a "$copy/formats/mapping.c" >>"$copy/formats/perf/perf.c"
	touch "$copy"/cpu/{1..9}.c
	expect 1 scripts/layers "$copy"
	same "$(cut -d: -f1 <<<"$stderr" | sort | xargs)" \
		'check/check.h counter/perf/perf.c cpu formats/mapping.c formats/perf/perf.c'
}
