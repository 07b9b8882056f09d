/* SPDX-License-Identifier: GPL-2.0 */
/* What CPUID and the OS say of the CPU that the caller runs on. */
#ifndef FPMSR_CPU_IDENTITY_H
#define FPMSR_CPU_IDENTITY_H

#include "workload/workload.h"

enum vendor {
	VENDOR_OTHER,
	VENDOR_AMD,
	VENDOR_HYGON,
	VENDOR_INTEL,
};

enum core_type {
	CORE_TYPE_PLAIN, /* the only kind, or a hybrid part's P-core */
	CORE_TYPE_GRACEMONT,
	CORE_TYPE_CRESTMONT,
	CORE_TYPE_SKYMONT,
	CORE_TYPE_DARKMONT,
	CORE_TYPE_LATER_ATOM,
};

struct identity {
	enum vendor vendor;
	unsigned int family;
	unsigned int model;
	unsigned int stepping;
	enum core_type core_type;
	unsigned int counters; /* general ones; 0 if there is no PMU */
	bool hybrid;
	bool under_hypervisor; /* QEMU's TCG, which emulates the whole CPU, does not count as one */
	bool tsx_spoils_counter_3;
};

void identity_read(struct identity *identity);

/* The ISA_* sets that can run here. */
unsigned int identity_isa(void);

/* Reads and writes perf's form, "AuthenticAMD-23-1[-2]". The caller frees the text. */
bool identity_parse(struct identity *identity, const char *text);
char *identity_format(const struct identity *identity);

/* The marketing name; the caller frees it. */
char *identity_brand(void);

/* The hypervisor's signature, or NULL on bare metal; the caller frees it. */
char *identity_hypervisor(void);

/* "emulated" under QEMU's TCG, else "measured". */
const char *identity_source(void);

#endif
