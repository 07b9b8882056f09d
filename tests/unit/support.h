/* SPDX-License-Identifier: GPL-2.0 */
/* What the unit tests share. */
#ifndef FPMSR_TESTS_UNIT_SUPPORT_H
#define FPMSR_TESTS_UNIT_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "judge/judge.h"
#include "pipeline.h"

/* Last, as its fail() is a macro. */
#include <cmocka.h>

#define TEST(name) static void name(__maybe_unused void **state)

/* Fails the test if there is none. */
const struct finding *finding_for(const struct audited *audited, const char *metric);

/* Fails the test on what mending_fault() finds. */
void assert_mending_is_sound(const struct audited *audited, const char *cpu);

void assert_contains(const char *text, const char *part);
void assert_cause(const struct finding *finding, const char *part);

#endif
