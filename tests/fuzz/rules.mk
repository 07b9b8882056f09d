# SPDX-License-Identifier: GPL-2.0
# One libFuzzer program for each reader. They need clang; `make fuzz` sees to that.

fuzzers := $(addprefix $(BUILD)/tests/fuzz/,papi likwid perf perfmon clustercockpit formula saved)

.PHONY: fuzz-programs
fuzz-programs: $(fuzzers)

$(fuzzers): %: %.c.o $(BUILD)/tests/fuzz/table.c.o $(BUILD)/tests/unit/pipeline.c.o $(LIBRARY)
	$(CC) $(USER_CFLAGS) -fsanitize=fuzzer -o $@ $^ $(USER_LIBS)

-include $(wildcard $(BUILD)/tests/fuzz/*.d)
