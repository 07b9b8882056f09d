#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0
# discover on CPUs that no table knows.

load guest

teardown() { machine_stop; }

# right_formula MODEL sp|dp: from the emulator's own account of an invented CPU.
right_formula() {
	local event umask meaning flops=0 terms=() weight
	local -A lanes=([sp-scalar]=1 [sp-128]=4 [sp-256]=8 [dp-scalar]=1 [dp-128]=2 [dp-256]=4)

	while read -r event umask meaning; do
		[[ $meaning == "$2"-* && $meaning != *-512 ]] || continue
		weight=${lanes[$meaning]-}
		if [[ $weight ]]; then
			terms+=("$weight * r$umask$event")
		else
			flops=$((flops | 16#$umask))
			terms=("$(printf '1 * r%02x%s' $flops "$event")")
		fi
	done < <(tests/machine/truth "$1")
	printf '%s\n' "${terms[@]}" | sort -n | sed 's/^1 \* //' | paste -sd+ | sed 's/+/ + /g'
}

@test "invented CPUs are worked out, through the module or perf" {
	for seed in $(amount 11 '11 12 13 14'); do
		for model in "invented-amd:$seed" "invented-intel:$seed --no-module"; do
			# shellcheck disable=SC2086 # the model may carry an option
			boot $model
			check 77 ''
			nothing_is_ok 'fpmsr-check discover'
			check 0 discover
			same "$(finding PAPI_SP_OPS .fix)" "$(right_formula "${model% *}" sp)"
			same "$(finding PAPI_DP_OPS .fix)" "$(right_formula "${model% *}" dp)"
		done
	done
}

@test "Zen 5's type field is found with its table withheld" {
	boot zen5-unnamed
	check 0 'discover -C 1'
	same "$(json '[.findings[].fix]')" '["r4f03 + r6f03","r8f03 + raf03","r0f03"]'
	same "$(json '.fields[] | select(.event == 3 and .mask == 224 and .value == 160).counts')" \
		'FLOPs of 128-bit/256-bit/512-bit DP'
}

@test "Skylake-SP's bits are found with its table withheld" {
	boot skx-unnamed
	check 0 discover
	same "$(finding PAPI_DP_OPS .fix)" 'r01c7 + 2 * r04c7 + 4 * r10c7 + 8 * r40c7'
	same "$(finding PAPI_SP_OPS .fix)" 'r02c7 + 4 * r08c7 + 8 * r20c7 + 16 * r80c7'
}
