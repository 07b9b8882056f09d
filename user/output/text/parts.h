/* SPDX-License-Identifier: GPL-2.0 */
/* The parts of the text report, for the files of this folder. */
#ifndef FPMSR_OUTPUT_TEXT_PARTS_H
#define FPMSR_OUTPUT_TEXT_PARTS_H

#include "output/text.h"
#include "util/terminal.h"

enum colour verdict_colour(enum verdict verdict);

/* listing.c: every finding, under its PMU and file. Unless @in_full, proofs and fixes are left out. */
void listing_print(const GPtrArray *list, bool in_full);
/* "one dp-add-256 should add 4 and adds 12; " and the first reason. The caller frees it. */
char *finding_in_brief(const struct finding *finding);

/* groups.c */
char *pmu_names(const GPtrArray *findings, size_t room);
/* The CPUs of all @findings, as a list. The caller frees it. */
char *findings_cpus(const GPtrArray *findings);
bool findings_have_fix(const GPtrArray *findings);

/* problems.c: the same for findings that are one problem with a definition; NULL for any other. */
char *problem_key(const struct finding *finding);
/* One sentence on such a @group. An instruction count's has its witness only @with_cause. */
char *problem_describe(const GPtrArray *group, bool with_cause);
/* The wrong definitions, one after the other. */
void problems_print(const GPtrArray *findings);

/* answers.c: whether the counters count right; whether the tools do; and how to get a right count. */
void counters_print(const struct result *result);
void tools_print(const struct result *result);
void recipes_print(const struct result *result);

/* text.c: the last line of a report on files. */
void result_line_print(const struct result *result);

/* verdict.c: each tool's faults, the next step and the last line of an overview. */
void verdict_print(const struct result *result);

/* discovery.c */
void discovery_print(const struct result *result);

#endif
