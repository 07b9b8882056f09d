/* SPDX-License-Identifier: GPL-2.0 */
/* One change to a mapping's text. */
#ifndef FPMSR_FORMATS_EDIT_H
#define FPMSR_FORMATS_EDIT_H

#include "formats/reader.h"

struct edit {
	struct span span;
	const char *text;
};

#endif
