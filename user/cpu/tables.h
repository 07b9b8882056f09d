/* SPDX-License-Identifier: GPL-2.0 */
/* Shorthand for the documented tables. */
#ifndef FPMSR_CPU_TABLES_H
#define FPMSR_CPU_TABLES_H

#include "cpu/pmu.h"

/* clang-format off */
#define LIST(type, ...) ((const type[]) { __VA_ARGS__, { 0 } })
#define RULES(...) LIST(struct count_rule, __VA_ARGS__)
#define DOUBTS(...) LIST(struct doubt, __VA_ARGS__)
#define UMASKS(...) LIST(struct umask_name, __VA_ARGS__)
#define MODELS(...) LIST(struct model_range, __VA_ARGS__)
#define EVENTS(...) ((const struct event_table *const[]){ __VA_ARGS__, NULL })

/* A rule or a doubt that holds while one umask bit is set. */
#define WITH(bit, precisions, ops, widths, what) { bit, bit, { precisions, ops, widths }, what }
#define ALWAYS(precisions, ops, widths, what) WITH(0, precisions, ops, widths, what)
/* clang-format on */

#define UP_TO_AVX (ISA_SSE4 | ISA_AVX)
#define UP_TO_FMA (UP_TO_AVX | ISA_FMA)
#define UP_TO_AVX512 (UP_TO_FMA | ISA_AVX512)
#define UP_TO_BF16 (UP_TO_AVX512 | ISA_BF16)
#define UP_TO_FP16 (UP_TO_BF16 | ISA_FP16)

#endif
