// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include <qemu-plugin.h>

#include "registers.h"

/* Handles are the same on every CPU. */
static struct qemu_plugin_register *handles[REG_COUNT];

void registers_find(void)
{
	static const char *const names[REG_COUNT] = { "rax", "rbx", "rcx", "rdx", "rdi", "rip" };
	GArray *all = qemu_plugin_get_registers();

	for (unsigned int i = 0; i < all->len; i++) {
		qemu_plugin_reg_descriptor *found = &g_array_index(all, qemu_plugin_reg_descriptor,
								   i);

		for (enum reg reg = 0; reg < REG_COUNT; reg++)
			if (!strcmp(found->name, names[reg]))
				handles[reg] = found->handle;
	}
	g_array_unref(all);
}

static GByteArray *empty_buffer(void)
{
	static thread_local GByteArray *buffer;

	if (!buffer)
		buffer = g_byte_array_new();
	return g_byte_array_set_size(buffer, 0);
}

uint64_t register_read(enum reg reg)
{
	GByteArray *buffer = empty_buffer();
	uint64_t value = 0;

	if (!qemu_plugin_read_register(handles[reg], buffer))
		g_error("cannot read register %d", reg);
	memcpy(&value, buffer->data, MIN(buffer->len, sizeof(value)));
	return value;
}

void register_write(enum reg reg, uint64_t value)
{
	GByteArray *buffer = g_byte_array_append(empty_buffer(), (guint8 *)&value, sizeof(value));

	if (!qemu_plugin_write_register(handles[reg], buffer))
		g_error("cannot write register %d", reg);
}

/*
 * A translation is reused wherever its page is mapped, and RIP is exact only to the page within
 * one, so the address is put together from both.
 */
void registers_skip(unsigned int page_offset, unsigned int length)
{
	qemu_plugin_set_pc((register_read(RIP) & ~PAGE_OFFSET_MASK) + page_offset + length);
}
