/* SPDX-License-Identifier: GPL-2.0 */
/* The user's libpapi, whichever release it is. Only PAPI's own process calls these. */
#ifndef FPMSR_COUNTER_PAPI_LIBPAPI_H
#define FPMSR_COUNTER_PAPI_LIBPAPI_H

#include <limits.h>
#include <papi.h>

#include "counter/counter.h"
#include "model/meaning.h"

#define PAPI_LINE_ROOM 4096

/* What the library says of itself. It holds no pointer, as it crosses between processes. */
struct papi_facts {
	char path[PATH_MAX]; /* empty if there is no library */
	char libpfm_path[PATH_MAX]; /* of the libpfm4 that it uses */
	int version;
	bool counts; /* its perf_event component works */
	bool disabled_itself;
	struct obstacle obstacle; /* if not, why */
	struct papi_preset {
		int code; /* 0 unless it is defined */
		char line[PAPI_LINE_ROOM]; /* its definition, as a line of a table */
	} presets[PRESET_COUNT];
};

/* clang-format off */
#define PAPI_FUNCTIONS(X) \
	X(library_init) X(thread_init) X(unregister_thread) X(get_opt) X(get_component_info) \
	X(get_component_index) X(event_name_to_code) X(get_event_info) X(create_eventset) \
	X(add_event) X(start) X(read) X(stop) X(cleanup_eventset) X(destroy_eventset) X(strerror) \
	X(disable_component_by_name)
/* clang-format on */

#define PAPI_POINTER(name) typeof(PAPI_##name) *name;
struct libpapi {
	PAPI_FUNCTIONS(PAPI_POINTER)
};

extern struct libpapi libpapi;

/* Loads @path, or what the user's programs would. False leaves the reason in @facts. */
bool libpapi_load(const char *path, struct papi_facts *facts);

/* This opens perf events on the caller's CPU. */
void libpapi_start(struct papi_facts *facts);

/* Records why PAPI does not count, and returns false. */
bool papi_fail(struct papi_facts *facts, const char *format, ...) __printf(2, 3);
/* The library's code for the preset of that name; 0 unless it defines it. */
uint32_t papi_preset_code(const struct papi_facts *facts, const char *name);

/* "7.2.0", or NULL if it has not started. The caller frees it. */
char *papi_release(const struct papi_facts *facts);

/* Call it on one thread, before @count threads each create an event set. */
void libpapi_reserve_event_sets(size_t count);

#endif
