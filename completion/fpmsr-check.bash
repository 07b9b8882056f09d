# SPDX-License-Identifier: GPL-2.0
# Bash completion for fpmsr-check. Commands and options come from its --help, so they stay current.

_fpmsr_check_values() {
	case $1 in
	--fail-on) echo mis-mapped miscounts limited estimated unavailable not-measured odd-cpu ;;
	--format) echo text json prometheus github ;;
	--tool) echo papi perf likwid none ;;
	--function) echo fma contraction denormals tgamma pow exp log sin cos sqrt ;;
	--metric) echo PAPI_{FP,SP,DP}_OPS PAPI_VEC_{SP,DP} PAPI_{FP,VEC,FAD,FML,FDV,FSQ,FMA}_INS ;;
	esac
}

# Prints the candidates: TOOL WORD PREVIOUS_WORD
_fpmsr_check_candidates() {
	local tool=$1 word=$2 previous=$3 commands command='' help earlier
	local takes_value=" $previous(, --[a-z]+)? ([A-Z][^ ]*) "

	commands=$("$tool" --help | sed -n 's/^  \([a-z]\+\) .*/\1/p')
	if ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<<"$commands"; then
		command=${COMP_WORDS[1]}
	fi
	if [[ $command == @(count|profiler) && " ${COMP_WORDS[*]:0:COMP_CWORD} " == *' -- '* ]]; then
		compgen -cf -- "$word"
		return
	fi
	help=$("$tool" ${command:+"$command"} --help)

	if [[ $previous == -* && $help =~ $takes_value ]]; then
		case ${BASH_REMATCH[2]} in
		FILE* | LIBRARY | OUT | SAVED.json) compgen -f -- "$word" ;;
		*)
			earlier=${word%"${word##*,}"}
			compgen -P "$earlier" -W "$(_fpmsr_check_values "$previous")" -- "${word##*,}"
			;;
		esac
	elif [[ $word != -* && ${help%%$'\n'*} == *DIR* ]]; then
		compgen -f -- "$word"
	elif [[ $word != -* && $command == work ]]; then
		compgen -W "$("$tool" work --list | cut -d ' ' -f 1)" -- "$word"
	elif [[ $word != -* ]] && ((COMP_CWORD == 1)); then
		compgen -W "$commands" -- "$word"
	else
		compgen -W "$(sed -nE 's/^  (-., |    )(--[a-z-]+).*/\2/p' <<<"$help")" -- "$word"
	fi
}

_fpmsr_check() {
	local word=$2 previous=$3

	# Bash splits --option=value into three words.
	[[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
	mapfile -t COMPREPLY < <(_fpmsr_check_candidates "${1/#\~/$HOME}" "${word#=}" "$previous" \
		2>/dev/null)
}

complete -o filenames -F _fpmsr_check fpmsr-check
