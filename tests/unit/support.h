/* SPDX-License-Identifier: GPL-2.0 */
/* What the unit tests share. */
#ifndef FPMSR_TESTS_UNIT_SUPPORT_H
#define FPMSR_TESTS_UNIT_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "formats/mapping.h"
#include "judge/judge.h"

/* Last, as its fail() is a macro. */
#include <cmocka.h>

#define TEST(name) static void name(__maybe_unused void **state)

/* A file's text, audited by the documents and mended. */
struct audited {
	GPtrArray *mappings;
	GPtrArray *findings;
};

/* @cpu may be NULL. */
struct audited audit_text(const char *path, const char *text, const char *cpu);
void audited_clear(struct audited *audited);

/* Fails the test if there is none. */
const struct finding *finding_for(const struct audited *audited, const char *metric);

/* The same file as --fix writes it, audited again. */
struct audited audit_mended(const struct audited *audited, const char *cpu);

void assert_contains(const char *text, const char *part);
void assert_cause(const struct finding *finding, const char *part);

#endif
