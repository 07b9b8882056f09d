# SPDX-License-Identifier: GPL-2.0
# The faulty libms and the MPFR programs that tests/numerics/*.bats and the benchmark run.

numerics_out := $(BUILD)/tests/numerics
numerics_libms := $(patsubst tests/numerics/libm/%.c,$(numerics_out)/%.so, \
	$(wildcard tests/numerics/libm/*.c))
numerics_mpfr_programs := $(numerics_out)/mpfr-check $(numerics_out)/mpfr-sweep

.PHONY: numerics-test-programs
numerics-test-programs: $(numerics_libms) $(numerics_mpfr_programs)

# Without $(CFLAGS): a preloaded library must not bring a sanitizer's runtime with it.
$(numerics_libms): $(numerics_out)/%.so: tests/numerics/libm/%.c tests/numerics/libm/real.h
	@mkdir -p $(@D)
	$(CC) -D_GNU_SOURCE -O2 -ffp-contract=off -fno-builtin $(WARNINGS) -shared -fPIC -o $@ $< \
		-ldl -lm

$(numerics_mpfr_programs): %: %.c.o $(numerics_out)/mpfr-reference.c.o $(LIBRARY)
	$(CC) $(USER_CFLAGS) $(LDFLAGS) -o $@ $^ -lmpfr $(USER_LIBS)

-include $(wildcard $(numerics_out)/*.d)
