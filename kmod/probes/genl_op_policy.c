// SPDX-License-Identifier: GPL-2.0
#include <net/genetlink.h>

static inline bool probe(const struct genl_ops *op)
{
	return op->policy && op->maxattr;
}
