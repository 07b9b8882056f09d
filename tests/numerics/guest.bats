#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# `fpmsr-check numerics` in the test machine, which has counters and no AVX-512.

bats_require_minimum_version 1.5.0
load ../machine/machine

teardown() {
	machine_stop
}

# numerics_holds CHECKS FILTER
numerics_holds() {
	run -0 --separate-stderr guest "${BUILD:-build}/fpmsr-check numerics --function $1 --json"
	jq -en "input | $2" <<<"$output"
}

@test "counters show one FMA retiring against a multiply and a subtract" {
	machine_start --model zen1
	numerics_holds contraction '.source == "emulated" and .numerics[0].retired == {cpu: 0,
		fused: {flops: 2, instructions: 1}, unfused: {flops: 2, instructions: 2}}'
	run -0 guest "${BUILD:-build}/fpmsr-check numerics --function contraction -C 1"
	[[ $output == *"CPU 1 counts the FMA as 2 FLOPs in 1 instruction"* ]]
	[[ $output == *"CPU 1 counts the multiply and subtract as 2 FLOPs in 2 instructions"* ]]
}

@test "without the FMA instruction, libm stands in and no width is called ok" {
	machine_start --model noavx --no-module
	numerics_holds fma,contraction '(.not_covered | length) == 8 and
		(.numerics | length == 3 and all(.via == "libm" and (has("retired") | not)))'
}
