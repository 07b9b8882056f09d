# SPDX-License-Identifier: GPL-2.0
# One cmocka program for each tests/unit/test_*.c.

unit_tests := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/test_*.c))

.PHONY: unit-test-programs
unit-test-programs: $(unit_tests)

# The libpapi program runs in the test machine.
$(unit_tests) $(BUILD)/tests/unit/libpapi: %: %.c.o $(addprefix $(BUILD)/tests/unit/,support.c.o pipeline.c.o) $(LIBRARY)
	$(CC) $(USER_CFLAGS) $(LDFLAGS) -o $@ $^ -lcmocka -lZydis $(USER_LIBS)

-include $(wildcard $(BUILD)/tests/unit/*.d)
