# SPDX-License-Identifier: GPL-2.0
# Programs that the guest tests count.

.PHONY: guest-test-programs
guest-test-programs: $(BUILD)/tests/guest/dgemm $(BUILD)/examples/papi-count

$(BUILD)/tests/guest/dgemm: %: %.c.o
	$(CC) $(USER_CFLAGS) $(LDFLAGS) -o $@ $^ -l:libblas.so.3

$(BUILD)/examples/papi-count: %: %.c.o
	$(CC) $(USER_CFLAGS) $(LDFLAGS) -o $@ $^ -lpapi
