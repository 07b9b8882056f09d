# SPDX-License-Identifier: GPL-2.0
# Installing and packaging. docs/install.md describes the targets.

PREFIX ?= /usr/local

installed_tool = $(DESTDIR)$(PREFIX)/bin/fpmsr-check
installed_manual = $(DESTDIR)$(PREFIX)/share/man/man1/fpmsr-check.1
installed_completion = $(DESTDIR)$(PREFIX)/share/bash-completion/completions/fpmsr-check
installed_header = $(DESTDIR)$(PREFIX)/include/fpmsr.h
installed_module_source = $(DESTDIR)$(PREFIX)/src/fpmsr-$(VERSION)

module_source := Kbuild dkms.conf include/fpmsr.h \
	$(filter-out kmod/probed.h,$(wildcard kmod/*.[ch] kmod/probes/*.c))

.PHONY: install uninstall deb rpm test-install

install: $(BUILD)/fpmsr-check
	install -D -m 755 $< "$(installed_tool)"
	install -D -m 644 man/fpmsr-check.1 "$(installed_manual)"
	install -D -m 644 completion/fpmsr-check.bash "$(installed_completion)"
	install -D -m 644 include/fpmsr.h "$(installed_header)"
	for file in $(module_source); do \
		install -D -m 644 $$file "$(installed_module_source)/$$file" || exit; \
	done

uninstall:
	$(RM) "$(installed_tool)" "$(installed_manual)" "$(installed_completion)" \
		"$(installed_header)"
	$(RM) -r "$(installed_module_source)"

deb rpm:
	packaging/build-$@ $(VERSION) $(BUILD)

test-install: deb rpm
	tests/install/long/run $(VERSION) $(BUILD)
