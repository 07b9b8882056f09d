// SPDX-License-Identifier: GPL-2.0
/* Gives each thread one block for its JSON values. */
#include <jansson.h>
#include <stdlib.h>

#include "fleet/arena.h"
#include "util/file.h"

#define BLOCK_BYTES (4 * MIB)

static GPrivate owned_block = G_PRIVATE_INIT(g_free);
static thread_local char *block;
static thread_local size_t used = BLOCK_BYTES;
static thread_local bool spilled;

/* What does not fit comes from the heap. */
static void *allocate(size_t size)
{
	const size_t rounded = (MAX(size, 1) + alignof(double) - 1) & -alignof(double);

	if (rounded > BLOCK_BYTES - used) {
		spilled = true;
		return malloc(rounded);
	}
	used += rounded;
	return block + used - rounded;
}

static void release(void *memory)
{
	if (!block || (uintptr_t)memory - (uintptr_t)block >= BLOCK_BYTES)
		free(memory);
}

void arena_install(void)
{
	json_set_alloc_funcs(allocate, release);
}

void arena_begin(void)
{
	if (!block) {
		block = g_malloc(BLOCK_BYTES);
		g_private_set(&owned_block, block);
	}
	used = 0;
	spilled = false;
}

bool arena_end(void)
{
	used = BLOCK_BYTES;
	return !spilled;
}
