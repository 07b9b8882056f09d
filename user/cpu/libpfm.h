/* SPDX-License-Identifier: GPL-2.0 */
/*
 * libpfm4, loaded on first use. Linking it would force our copy on a libpapi that brings its own.
 * These functions are for the main thread only.
 */
#ifndef FPMSR_CPU_LIBPFM_H
#define FPMSR_CPU_LIBPFM_H

#include "cpu/event.h"

/* From now on, use the library at @path; NULL is the system's. */
void libpfm_use(const char *path);
/* Whether to encode for PMUs that this machine does not have, too. At first it does not. */
void libpfm_allow_absent_pmus(bool allow);
/* Unloads it until its next use, so that a libpapi in this process finds it uninitialised. */
void libpfm_unload(void);

/* The library's file, whose name holds its release; NULL if it is not installed. */
const char *libpfm_path(void);

/* How many PMUs of any kind it knows. */
unsigned int libpfm_pmu_count(void);

/* The core PMU that PAPI would pick on this machine, or NULL. */
const char *libpfm_detected_pmu(void);

/* libpfm4's number for a PMU that it can encode for here, or -1. */
int libpfm_pmu_id(const char *pmu);

/* The whole selector for a user-mode count of @name. Returns NULL or libpfm4's error message. */
const char *libpfm_encode(const char *pmu, const char *name, uint64_t *selector);

/* What perf is asked for, modifiers included. */
struct perf_encoding {
	uint64_t config;
	bool not_user, not_host, one_cpu;
};

/* As PAPI encodes @name. Returns NULL or libpfm4's error message. */
const char *libpfm_encode_for_perf(const char *pmu, const char *name,
				   struct perf_encoding *encoding);

/* The name of a variable that is set and changes which PMU libpfm4 finds, or NULL. */
const char *libpfm_override(void);

#endif
