# SPDX-License-Identifier: GPL-2.0
# What the module's bats files share. FPMSR_KERNEL picks the kernel, and FPMSR_LONG=1 the long forms.

load ../machine/machine

KERNEL=${FPMSR_KERNEL:-6.1}

# repeats SHORT LONG: the debug kernel is some thirty times slower, and gets a tenth of LONG.
repeats() {
	if [[ $KERNEL == debug ]]; then amount "$1" $(($2 / 10)); else amount "$@"; fi
}

# in_guest FUNCTION [ARGUMENT...]: see the script in-guest.
in_guest() {
	guest "tests/module/in-guest ${*@Q}"
}

# check 'SCENARIO [AMOUNT]'...: each must pass, and leave no lease, selector or Merge behind.
check() {
	in_guest check "$@" nothing_is_left
}

# boot MODEL [OPTION...]
boot() {
	machine_start --kernel "$KERNEL" --timeout "$(amount 300 3000)" --model "$@"
	in_guest prepare "$KERNEL"
}

only_on_the_debug_kernel() {
	[[ $KERNEL == debug ]] || skip "needs the debug kernel"
}
