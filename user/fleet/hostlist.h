/* SPDX-License-Identifier: GPL-2.0 */
/* Host names folded as ClusterShell and Slurm write them. */
#ifndef FPMSR_FLEET_HOSTLIST_H
#define FPMSR_FLEET_HOSTLIST_H

#include "util/base.h"

/* Orders names as their numbers run: node9 before node10. For g_ptr_array_sort(). */
int hostlist_compare(const void *left, const void *right);

/* "node[01-04,07],login"; the caller frees it. */
char *hostlist_format(const GPtrArray *names);

#endif
