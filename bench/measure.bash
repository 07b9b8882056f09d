# SPDX-License-Identifier: GPL-2.0
# Timing helpers, for the host and the test machine alike.

# fastest RUNS 'COMMAND': milliseconds of the fastest warm run.
fastest() {
	hyperfine --shell=none --ignore-failure --warmup $(($1 > 1)) --runs "$1" --style none \
		--export-csv /dev/stdout "$2" 2>/dev/null | awk -F, 'END { printf "%.1f", $(NF - 1) * 1000 }'
}

# usage FORMAT COMMAND...: what time(1) says of one run.
usage() {
	{ env time -f "$1" "${@:2}" >/dev/null || true; } 2>&1 | tail -n 1
}

# peak_mb COMMAND...: of its largest process.
peak_mb() {
	calc "$(usage %M "$@") / 1024"
}

calc() {
	awk "BEGIN { printf \"%.2f\", $1 }"
}

# row 'WORK' 'FIGURE' ['TARGET']
row() {
	printf '  %-50s %-44s %s\n' "$1" "$2" "${3:+target: $3}"
}
