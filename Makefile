# SPDX-License-Identifier: GPL-2.0

VERSION := $(shell sed -n 's/^PACKAGE_VERSION="\(.*\)"$$/\1/p' dkms.conf)
# The running kernel's headers; in a container, the newest that are installed.
KDIR ?= $(firstword $(wildcard /lib/modules/$(shell uname -r)/build) \
	$(shell ls -drv /lib/modules/*/build 2>/dev/null))
BUILD ?= build
JOBS ?= $(shell nproc)

PACKAGES := glib-2.0 jansson libnl-genl-3.0 smartcols
CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 \
	-Wno-missing-field-initializers $(WERROR)
# Recursive, so that `make deps` can run before pkg-config and the libraries exist.
USER_CPPFLAGS = -D_GNU_SOURCE -DFPMSR_VERSION='"$(VERSION)"' -Iuser -Iinclude \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES))) $(CPPFLAGS)
USER_CFLAGS = -std=gnu23 -pthread -ffp-contract=off $(WARNINGS) $(CFLAGS)
USER_LIBS = $(shell pkg-config --libs $(PACKAGES)) -ldl -lm $(LDLIBS)

# Checked once, and only if a file is compiled: `sudo make install` may find an older compiler.
require_compiler = $(eval require_compiler :=)$(if \
	$(shell [ "$$($(CC) -dumpversion | cut -d. -f1)" -ge 16 ] && echo yes),,\
	$(error The checker needs GCC 16 or later, which $(CC) is not. Put one first in PATH, or set CC))

SOURCES := $(sort $(wildcard user/*/*.[cS] user/*/*/*.c))
OBJECTS := $(SOURCES:%=$(BUILD)/%.o)
LIBRARY := $(BUILD)/libfpmsr.a

.PHONY: all user module deps run lint clean
.DELETE_ON_ERROR:

all: user module

user: $(BUILD)/fpmsr-check

module:
	$(if $(KDIR),,$(error No kernel headers: run `make deps`, or set KDIR))
	$(MAKE) -C $(KDIR) M=$(CURDIR) modules

deps:
	scripts/deps build

run: deps
	$(MAKE) -s -j$(JOBS) user
	scripts/run

lint: deps
	scripts/deps test lint
	$(MAKE) -s lint-sources

# Apart, so that the flags are worked out once the libraries are there.
.PHONY: lint-sources
lint-sources:
	scripts/lint $(USER_CPPFLAGS)

$(BUILD)/%.o: % dkms.conf
	@$(require_compiler)mkdir -p $(@D)
	$(CC) $(USER_CPPFLAGS) $(USER_CFLAGS) -MMD -MP -c -o $@ $<

$(LIBRARY): $(OBJECTS)
	$(RM) $@
	$(AR) rcs $@ $^

# Packages find debug symbols by the build ID, which only distributions' compilers add by default.
$(BUILD)/fpmsr-check: $(BUILD)/user/main.c.o $(LIBRARY)
	$(CC) $(USER_CFLAGS) -Wl,--build-id $(LDFLAGS) -o $@ $^ $(USER_LIBS)

clean:
	$(RM) -r $(BUILD)
	$(RM) *.ko *.o *.mod *.mod.c .*.cmd .*.o Module.symvers modules.order kmod/*.o kmod/.*.cmd \
		kmod/probed.h

include packaging/rules.mk
-include $(wildcard tests/rules.mk tests/*/rules.mk bench/rules.mk)
-include $(wildcard $(BUILD)/user/*.d $(BUILD)/user/*/*.d $(BUILD)/user/*/*/*.d)
