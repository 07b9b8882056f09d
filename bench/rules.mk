# SPDX-License-Identifier: GPL-2.0
# docs/contributing.md has the method and the figures.

bench_programs := $(BUILD)/bench/windows $(BUILD)/bench/workloads

.PHONY: bench bench-peer bench-programs

bench-programs: $(bench_programs) $(BUILD)/fpmsr-check numerics-test-programs \
	$(BUILD)/examples/papi-count

$(bench_programs): %: %.c.o $(LIBRARY)
	$(CC) $(USER_CFLAGS) $(LDFLAGS) -o $@ $^ $(USER_LIBS)

bench bench-peer: deps
	scripts/deps bench
	$(MAKE) -s -j$(JOBS) bench-programs
	bench/run $(if $(filter bench-peer,$@),peer,$(PARTS))

-include $(wildcard $(BUILD)/bench/*.d)
