#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# `fpmsr-check numerics` on this machine, with the real libm and with faulty ones.

bats_require_minimum_version 1.5.0

setup() {
	cd "$BATS_TEST_DIRNAME/../.." || return
	checker=${BUILD:-build}/fpmsr-check
	programs=$(realpath "${BUILD:-build}/tests/numerics")
	export ASAN_OPTIONS=verify_asan_link_order=0
}

# with LIBM OPTION...: numerics with libm/LIBM.c preloaded.
with() {
	LD_PRELOAD=$programs/$1.so "$checker" numerics "${@:2}"
}

# holds FILTER: asserts something of the JSON in $output. Without "input", jq passes empty text.
holds() {
	jq -en "def rows(\$name): .numerics | map(select(.check == \$name));
		def failures: .numerics | map(select(.verdict != \"ok\")); input | $1" <<<"$output"
}

# fails_exactly CHECK-PRECISION...
fails_exactly() {
	holds "failures | map(.check + \"-\" + .precision) | join(\" \") == \"$*\""
}

need_two_cpus() {
	read -r first second < <("$checker" numerics --function fma --json |
		jq -r '.numerics[0].cpus[:2] | @tsv')
	[[ $second ]] || skip "needs two CPUs"
}

@test "the system's libm passes every check, in both precisions, on every CPU" {
	run -0 "$checker" numerics --json
	holds '.schema == 1 and (.source | IN("measured", "emulated")) and failures == []'
	holds "all(.numerics[]; .cpus | length == $(nproc))"
	for check in fma denormals tgamma pow exp log sin cos sqrt; do
		holds "rows(\"$check\") | map(.precision) | unique == [\"dp\", \"sp\"]"
	done
	holds 'rows("tgamma") | all(.max_ulp > 0.4 and .bound == 16 and (.at | test("^-?0x")))'
}

@test "each FMA width is either checked or stated as not covered" {
	run -0 "$checker" numerics --function fma --json
	holds '(.numerics + .not_covered | length) == 10 and all(.numerics[]; .fused == true)'
	holds '[.numerics[] | select(.precision == "dp").got] | unique == ["0x1.0dd16fe790883p-14"]'
	if grep -qw avx512vl /proc/cpuinfo; then
		holds '.not_covered == []'
	else
		holds '.not_covered | index("dp-fma-512")'
	fi
}

@test "contraction shows both results, their distance and which is nearer" {
	run -0 "$checker" numerics --function contraction
	[[ $output == *"2179 ulp apart; fused is nearer the exact value"* ]]
	[[ $output == *"fused    0x1.0dd16fe790883p-14  0.059 ulp"* ]]
	[[ $output == *"unfused  0x1.0dd16fe790000p-14  2178.941 ulp"* ]]
}

@test "an unfused fma fails, and the library is named" {
	run -1 with unfused --function fma --json
	fails_exactly fma-sp fma-dp
	holds 'failures | all(.via == "libm" and .fused == false and (.library | test("unfused")))'
	holds 'failures[1].got == "0x1.0dd16fe79p-14"'
}

@test "an fmaf that rounds through double fails" {
	run -1 with rounds-twice --function fma
	[[ $output == *"not fused: 0x1.000004p+0"*"is 0x1.000002p+0 fused"* ]]
}

@test "an error of 16.3 ulp fails, until --max-ulp allows it" {
	run -1 with just-over --json
	fails_exactly tgamma-sp
	holds 'failures[0].max_ulp | . > 16.29 and . < 16.31'
	run -0 with just-over --function tgamma --max-ulp 16.4
}

@test "an error only on negative inputs fails, and is located" {
	run -1 with negative --json
	fails_exactly tgamma-dp
	holds 'failures[0] | .max_ulp > 100 and (.at | startswith("-0x"))'
}

@test "no bound excuses a pole, overflow, NaN, sign of zero or misrounded sqrt" {
	run -1 with edges --max-ulp 1e30 --json
	fails_exactly tgamma-sp exp-sp log-sp sin-sp sqrt-sp
	holds 'failures | .[0].at == "-0x1.28p+5" and .[3].at == "-0x0p+0" and .[4].max_ulp < 1'
}

@test "an undeclared flush fails, whatever the bound" {
	run -1 with flushes --max-ulp 1e30 --json
	fails_exactly denormals-sp pow-sp
	run -1 with flushes --function denormals
	[[ $output == *"flushed to zero, which MXCSR does not declare"* ]]
}

@test "a flush declared with --ftz passes" {
	run -0 with flushes --ftz --json
	holds '.ftz and .daz and (rows("denormals") | all(.got == "0x0p+0"))'
}

@test "a flush that a library declares in MXCSR passes" {
	MXCSR_BITS=0x8040 run -0 with sets-mxcsr --json
	holds '.ftz and .daz and (rows("denormals") | all(.got == "0x0p+0"))'
}

@test "FTZ and DAZ are each held to their own meaning" {
	local zeros='rows("denormals") | map(select(.got == "0x0p+0").via) | unique'

	MXCSR_BITS=0x8000 run -0 with sets-mxcsr --json
	holds ".ftz and (.daz | not) and ($zeros) == [\"libm\", \"result\"]"
	MXCSR_BITS=0x0040 run -0 with sets-mxcsr --json
	holds ".daz and (.ftz | not) and ($zeros) == [\"operand\"]"
}

@test "--ftz does not excuse zero for a normal result" {
	run -1 with flushes-normals --ftz --json
	fails_exactly exp-sp
}

@test "a CPU that differs in one bit is named, though within the bound" {
	need_two_cpus
	for pair in "$first,$second" "$second,$first"; do
		FAULTY_CPU=${pair%,*} run -1 with one-cpu -C "$pair" --function exp --json
		fails_exactly exp-dp
		holds "failures[0] | .cpus + .differs_from == [$pair] and .max_ulp < 2"
	done
	FAULTY_CPU=$second run -1 with one-cpu --function exp
	[[ $output == *"Odd: CPU $second computes other bits than the rest"* ]]
}

@test "references from a faulty CPU do not make another fail" {
	need_two_cpus
	FAULTY_CPU=$first run -1 with one-cpu --function tgamma --json
	holds "failures | map(.cpus) | unique == [[$first]]"
}

@test "references are computed once, not for each CPU" {
	need_two_cpus
	alone=$(with counts-references --function tgamma -C "$first" 2>&1 >/dev/null)
	together=$(with counts-references --function tgamma -C "$first,$second" 2>&1 >/dev/null)
	((alone > 128000 && together == alone))
}

@test "the caller's affinity does not narrow the check" {
	need_two_cpus
	run -0 taskset -c "$first" "$checker" numerics -C "$first,$second" --function fma --json
	holds ".not_checked == [] and all(.numerics[]; .cpus == [$first, $second])"
}

@test "--function chooses checks in any letter case, and refuses an unknown one" {
	run -0 "$checker" numerics --function SQRT --function log --json
	holds '.numerics | map(.check) | unique == ["log", "sqrt"]'
	run -2 "$checker" numerics --function sqrt --function tan
	[[ $output == *"tgamma"*"not 'tan'" ]]
}

@test "MPFR confirms every reference to 0.01 ulp" {
	run -0 "$programs/mpfr-check" references
	((${#lines[@]} == 14))
}

@test "MPFR confirms that fused and unfused differ on every witness" {
	run -0 "$programs/mpfr-check" witnesses
	((${#lines[@]} == 8))
}
