# SPDX-License-Identifier: GPL-2.0
# For the bats files that run fpmsr-check and look at its findings.
# shellcheck disable=SC2154 # bats sets status, output and stderr

bats_require_minimum_version 1.5.0

TOP=$(realpath "${BASH_SOURCE[0]%/*}/..")
PATH=${FPMSR_BIN:-$TOP/build}:$PATH
cd "$TOP" || exit

# expect STATUS COMMAND...: sets $output and $stderr.
expect() {
	local wanted=$1

	shift
	run --separate-stderr "$@"
	[[ $status == "$wanted" ]] || {
		printf 'exit %s, not %s: %s\n%s\n%s\n' "$status" "$wanted" "$*" "$stderr" "${output:0:3000}"
		return 1
	}
}

# same ACTUAL EXPECTED
same() {
	[[ $1 == "$2" ]] || { printf 'got:      %s\nexpected: %s\n' "$1" "$2" && return 1; }
}

# contains TEXT PART
contains() {
	[[ $1 == *"$2"* ]] || { printf '%s\nlacks: %s\n' "${1:0:3000}" "$2" && return 1; }
}

# json FILTER: of $output.
json() {
	jq -cr "$1" <<<"$output"
}

# finding METRIC FILTER: for each finding on it, joined by "; ".
finding() {
	jq -r --arg metric "$1" \
		"[.findings[] | select(.metric == \$metric) | [$2 | values | tostring] | join(\" \")] | join(\"; \")" \
		<<<"$output"
}

# verdicts METRIC: "ok [0]; miscounts hardware [1]"
verdicts() {
	finding "$1" '(.verdict, .layer, .cpus)'
}

# witness METRIC: "dp-add-256 1 4"
witness() {
	finding "$1" '(.witness, .expected, .observed)'
}
