# SPDX-License-Identifier: GPL-2.0
# The test targets. docs/contributing.md says what each covers.

FUZZ_SECONDS ?= 600
SANITIZERS := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all

sanitized := $(BUILD)/sanitized
host_tests = $(patsubst %.c,$(sanitized)/%,$(wildcard tests/unit/test_*.c)) \
	$(wildcard tests/cli/*.bats) tests/numerics/numerics.bats $(wildcard tests/install/*.bats)
# What depends on the kernel; the other guest tests depend on the CPU model.
kernel_tests := $(wildcard tests/module/*.bats) tests/guest/abuse.bats tests/guest/zen1.bats
# These start first, so that neither core is left waiting at the end.
slowest_tests := tests/guest/tools.bats tests/guest/models.bats
model_tests := $(filter-out $(kernel_tests) $(slowest_tests),$(wildcard tests/guest/*.bats)) \
	tests/numerics/guest.bats
on_kernels = $(foreach kernel,$(1),$(addprefix $(kernel):,$(2)))

.PHONY: test test-programs test-kernels test-debug test-long test-old test-silicon fuzz

test-programs: deps
	scripts/deps test
	$(MAKE) -s -j$(JOBS) user module-test-programs numerics-test-programs bench-programs \
		guest-test-programs $(BUILD)/tests/unit/libpapi
	$(MAKE) -s -j$(JOBS) BUILD=$(sanitized) CFLAGS='$(SANITIZERS)' unit-test-programs

test: test-programs
	tests/machine/setup 6.1 6.12 trixie perf source
	tests/run $(slowest_tests) $(call on_kernels,6.12,$(kernel_tests)) $(model_tests) $(host_tests)

test-kernels: test-programs
	tests/machine/setup 5.10 6.1 6.12 7
	tests/run $(call on_kernels,5.10 6.1 6.12 7,$(kernel_tests)) tests/compat/fallbacks.bats

test-long: test-programs
	FPMSR_LONG=1 tests/run $(call on_kernels,6.1,$(kernel_tests)) $(slowest_tests) \
		tests/guest/profiler.bats tests/machine/selftest.bats

test-debug: test-programs
	tests/machine/setup debug
	FPMSR_LONG=1 FPMSR_JOBS=1 tests/run $(call on_kernels,debug,$(kernel_tests))

test-old: deps
	scripts/deps test
	tests/compat/old-toolchain $(BUILD)/old

test-silicon: deps
	$(MAKE) -s -j$(JOBS) user
	tests/silicon $(BUILD)/silicon.json

fuzz: deps
	scripts/deps fuzz
	$(MAKE) -s -j$(JOBS) BUILD=$(BUILD)/fuzz CC=clang-22 \
		CFLAGS='$(SANITIZERS) -fsanitize=fuzzer-no-link' fuzz-programs
	tests/fuzz/run $(BUILD)/fuzz $(FUZZ_SECONDS)
	$(MAKE) -s module-test-programs
	tests/machine/run --timeout $$(($(FUZZ_SECONDS) + 120)) -- \
		'modprobe msr allow_writes=on && build/tests/module/fuzz-netlink 1 $(FUZZ_SECONDS)'
