/* SPDX-License-Identifier: GPL-2.0 */
/* What all JSON output shares. */
#ifndef FPMSR_UTIL_JSON_H
#define FPMSR_UTIL_JSON_H

#include <jansson.h>

#include "util/cpuset.h"

#define SCHEMA_VERSION 1

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* An object that holds the schema version and nothing else. */
json_t *json_document(void);

/* Prints @document on one line, so that a launcher cannot interleave two hosts' runs. */
void json_print(const json_t *document);

/* A string from any bytes; NULL for NULL. */
json_t *json_text(const char *text);

/* Sets @key, which must be valid UTF-8, unless @text is NULL. */
void json_set_text(json_t *object, const char *key, const char *text);

/* The string under @key, or NULL. */
const char *json_get_text(const json_t *object, const char *key);

json_t *json_texts(const GPtrArray *texts);

/* An integer where @count is whole. */
json_t *json_count(double count);

json_t *json_cpus(const struct cpuset *cpus);

/* Adds the CPUs of @array to @cpus. False if it is no array of CPU numbers. */
bool json_get_cpus(const json_t *array, struct cpuset *cpus);

/* In JSON text: the quote that closes the string, or the end of the text. */
const char *json_string_end(const char *inside);

#endif
