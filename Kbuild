# SPDX-License-Identifier: GPL-2.0

obj-m := fpmsr.o
fpmsr-y := $(addprefix kmod/, main.o netlink.o client.o lease.o counters.o placement.o \
	window.o pmu.o amd.o intel.o)

fpmsr-version := $(shell sed -n 's/^PACKAGE_VERSION="\(.*\)"$$/\1/p' $(src)/dkms.conf)

ccflags-y := -I$(src)/include -I$(obj)/kmod -DFPMSR_VERSION='"$(fpmsr-version)"'

# Distributions backport freely, so the compiler is asked and not the version number: if
# kmod/probes/NAME.c compiles, probed.h defines HAVE_NAME. baseline.c must always compile,
# or a broken toolchain would pass for an old kernel. FPMSR_PROBES_OFF names probes to take
# as failed, for testing the fallbacks.
fpmsr-skipped = $(foreach name,baseline $(FPMSR_PROBES_OFF),%/$(name).c)
fpmsr-probe = $(CC) $(c_flags) -Werror=implicit-function-declaration -fsyntax-only

define filechk_fpmsr_probed
	($(fpmsr-probe) $(src)/kmod/probes/baseline.c || exit;			\
	for probe in $(filter-out FORCE $(fpmsr-skipped), $^); do		\
		if $(fpmsr-probe) $$probe 2>/dev/null; then			\
			echo "#define HAVE_$$(basename $$probe .c | tr a-z A-Z)"; \
		fi;								\
	done)
endef

$(obj)/kmod/probed.h: $(sort $(wildcard $(src)/kmod/probes/*.c)) FORCE
	$(call filechk,fpmsr_probed)

$(addprefix $(obj)/, $(fpmsr-y)): $(obj)/kmod/probed.h

clean-files := kmod/probed.h
