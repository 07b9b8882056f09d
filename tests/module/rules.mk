# SPDX-License-Identifier: GPL-2.0
# The programs that tests/module/*.bats run in the test machine.

module_test_out := build/tests/module
module_test_lib := $(wildcard tests/module/lib/*.c)
module_test_inputs := $(module_test_lib) $(wildcard tests/module/*/*.h) include/fpmsr.h \
	tests/module/rules.mk
module_test_tools := $(addprefix $(module_test_out)/, fuzz-netlink print-policy)
module_test_link = mkdir -p $(@D) && $(CC) -std=gnu23 -O2 -g -Wall -Wextra -Werror -D_GNU_SOURCE \
	-Iinclude -Itests/module/lib -pthread -o $@ $(filter %.c, $^)

.PHONY: module-test-programs
module-test-programs: $(module_test_out)/scenario $(module_test_tools)

$(module_test_out)/scenario: $(wildcard tests/module/scenarios/*.c) $(module_test_inputs)
	$(module_test_link)

$(module_test_tools): $(module_test_out)/%: tests/module/%.c $(module_test_inputs)
	$(module_test_link)
