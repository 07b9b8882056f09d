/* SPDX-License-Identifier: GPL-2.0 */
/* Event names as libpfm4, LIKWID and perf spell them, by the documented tables alone. */
#ifndef FPMSR_CPU_NAMES_H
#define FPMSR_CPU_NAMES_H

#include "cpu/pmu.h"

enum lookup {
	LOOKUP_FOUND,
	LOOKUP_BAD_UMASK, /* an FP event of this PMU, but not with that umask */
	LOOKUP_NOT_FP, /* no FP event of this PMU is called so */
};

/* @name is EVENT:UMASK..., EVENT_UMASK or event.umask, with no modifier. */
enum lookup names_lookup(const struct pmu *pmu, enum dialect dialect, const char *name,
			 struct event *event);

/* What follows libpfm4's "pmu::", or all of @name. */
const char *names_without_pmu(const char *name);

/* Whether @name is, or begins as, an FP event of any PMU. */
bool names_look_like_fp(enum dialect dialect, const char *name);
/* "Intel" or "AMD", if @name or @event is that vendor's way to count FLOPs and @pmu is the other's; or NULL. */
const char *names_other_vendor(const struct pmu *pmu, const char *name, struct event event);

/* Calls @found for each umask of @table that @dialect can name. A @simple one is no sum. */
void names_enumerate(const struct event_table *table, enum dialect dialect,
		     void (*found)(struct event event, bool simple, void *data), void *data);

/* The shortest name, or NULL if @dialect has none. The caller frees it. */
char *names_spell(const struct pmu *pmu, enum dialect dialect, struct event event);

/* A name in any dialect, else perf's raw form. The caller frees it. */
char *names_describe(const struct pmu *pmu, struct event event);

/* "SCALAR_DOUBLE (0x01), ...", in the first dialect that has names. The caller frees it. */
char *names_list_umasks(const struct event_table *table);

#endif
