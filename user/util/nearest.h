/* SPDX-License-Identifier: GPL-2.0 */
/* Suggests what a mistyped name may have meant. */
#ifndef FPMSR_UTIL_NEAREST_H
#define FPMSR_UTIL_NEAREST_H

#include "util/base.h"

/* " (did you mean A or B?)" of @names, or "" if none is near. The caller frees it. */
char *nearest_names(const char *typed, const GPtrArray *names);

#endif
