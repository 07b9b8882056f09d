// SPDX-License-Identifier: GPL-2.0
/* Helpers on top of Jansson. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "util/json.h"

json_t *json_document(void)
{
	return json_pack("{si}", "schema", SCHEMA_VERSION);
}

/* Jansson writes a few bytes at a time, and locking the stream for each would double the time. */
static int write_unlocked(const char *bytes, size_t size, __maybe_unused void *data)
{
	return fwrite_unlocked(bytes, 1, size, stdout) == size ? 0 : -1;
}

void json_print(const json_t *document)
{
	json_dump_callback(document, write_unlocked, NULL,
			   JSON_COMPACT | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15));
	putchar('\n');
}

json_t *json_text(const char *text)
{
	json_t *string = json_string(text);
	g_autofree char *valid = text && !string ? g_utf8_make_valid(text, -1) : NULL;

	return string ?: json_string(valid);
}

void json_set_text(json_t *object, const char *key, const char *text)
{
	if (text)
		json_object_set_new_nocheck(object, key, json_text(text));
}

const char *json_get_text(const json_t *object, const char *key)
{
	return json_string_value(json_object_get(object, key));
}

json_t *json_texts(const GPtrArray *texts)
{
	json_t *array = json_array();
	const char *text;

	for_each_item(text, texts)
		json_array_append_new(array, json_text(text));
	return array;
}

json_t *json_count(double count)
{
	return count == trunc(count) && fabs(count) < 0x1p63 ? json_integer((json_int_t)count) :
							       json_real(count);
}

json_t *json_cpus(const struct cpuset *cpus)
{
	json_t *array = json_array();

	for_each_cpu(cpu, cpus)
		json_array_append_new(array, json_integer(cpu));
	return array;
}

bool json_get_cpus(const json_t *array, struct cpuset *cpus)
{
	const json_t *cpu;
	size_t i;

	json_array_foreach(array, i, cpu) {
		if (!json_is_integer(cpu) || (uint64_t)json_integer_value(cpu) >= MAX_CPUS)
			return false;
		cpuset_add(cpus, (int)json_integer_value(cpu));
	}
	return json_is_array(array);
}

const char *json_string_end(const char *inside)
{
	while (*(inside += strcspn(inside, "\"\\")) == '\\')
		inside += 1 + !!inside[1];
	return inside;
}
