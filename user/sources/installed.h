/* SPDX-License-Identifier: GPL-2.0 */
/* The tables of the PAPI and the LIKWID that the user's programs would get. */
#ifndef FPMSR_SOURCES_INSTALLED_H
#define FPMSR_SOURCES_INSTALLED_H

#include "util/base.h"

/* Files and folders; the caller frees the array. */
GPtrArray *installed_tables(void);

#endif
