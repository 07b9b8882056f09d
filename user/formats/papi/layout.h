/* SPDX-License-Identifier: GPL-2.0 */
/* Puts new lines into a table so that each CPU reads its own, and no other line moves. */
#ifndef FPMSR_FORMATS_PAPI_LAYOUT_H
#define FPMSR_FORMATS_PAPI_LAYOUT_H

#include "formats/papi/papi.h"

struct papi_layout;

struct papi_layout *papi_layout_new(struct mending *mending);
/* Turns what was asked for into edits, and frees @layout. */
void papi_layout_finish(struct papi_layout *layout);

/*
 * @lines has an entry for each CPU line of @definition's block: the line that this CPU gets in its
 * place, or NULL to keep it. Equal lines must be the same pointer. This takes the array.
 */
void papi_layout_replace(struct papi_layout *layout, const struct papi_definition *definition,
			 GPtrArray *lines);
/* Returns the line as it will stand. */
const char *papi_layout_comment_out(struct papi_layout *layout,
				    const struct papi_definition *definition);
/* Adds @line for @target, after the block @home or, if that is NULL, where it fits best. */
void papi_layout_add(struct papi_layout *layout, const struct papi_block *home,
		     const struct target *target, const char *line);

#endif
