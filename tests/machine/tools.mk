# SPDX-License-Identifier: GPL-2.0
# The test machine's own programs. lib/build.bash sets OUT and CACHE, and holds the lock.
# Each target is renamed into place, because a running machine may be using the old one.

LINT_FLAGS := -std=gnu23 -D_GNU_SOURCE -isystem $(CACHE)/qemu/include \
	$(patsubst -I%,-isystem %,$(shell pkgconf --cflags glib-2.0))
COMPILE = gcc $(LINT_FLAGS) -O2 -g -Wall -Wextra -Werror -o $@.new $(filter %.c,$^)

SHARED := $(wildcard plugin/*.h) tools.mk
EVENTS := plugin/events-amd.c plugin/events-intel.c plugin/invented.c

all: $(OUT)/pmu.so $(OUT)/bin/fault $(OUT)/bin/pmu-state $(OUT)/bin/known-loop \
	$(OUT)/bin/hold-perf

$(OUT)/pmu.so: $(filter-out plugin/truth.c,$(wildcard plugin/*.c)) $(SHARED) \
		$(CACHE)/qemu/include/qemu-plugin.h
	$(COMPILE) -shared -fPIC -fvisibility=hidden -lZydis
	mv $@.new $@

$(OUT)/bin/fault $(OUT)/bin/pmu-state: guest/request.c $(SHARED)
	mkdir -p $(@D)
	$(COMPILE)
	mv $@.new $@

$(OUT)/bin/hold-perf: guest/hold-perf.c
	mkdir -p $(@D)
	$(COMPILE)
	mv $@.new $@

$(OUT)/bin/known-loop: guest/known-loop.S
	mkdir -p $(@D)
	gcc -nostdlib -static -o $@.new $<
	mv $@.new $@

$(OUT)/truth: plugin/truth.c $(EVENTS) $(SHARED)
	$(COMPILE)
	mv $@.new $@

lint-flags:
	@echo $(LINT_FLAGS)

.PHONY: all lint-flags
