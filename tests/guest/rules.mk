# SPDX-License-Identifier: GPL-2.0
# Programs that the guest tests count.

papi_programs := $(BUILD)/examples/papi-count $(BUILD)/tests/guest/papi-region

.PHONY: guest-test-programs
guest-test-programs: $(BUILD)/tests/guest/dgemm $(papi_programs)

$(BUILD)/tests/guest/dgemm: %: %.c.o
	$(CC) $(USER_CFLAGS) $(LDFLAGS) -o $@ $^ -l:libblas.so.3

$(papi_programs): %: %.c.o
	$(CC) $(USER_CFLAGS) $(LDFLAGS) -o $@ $^ -lpapi
