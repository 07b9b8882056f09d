// SPDX-License-Identifier: GPL-2.0
/* A host program: prints the events of an invented CPU, as "EVENT UMASK WHAT" lines. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "invented.h"

static const struct {
	const char *prefix;
	const char *bits[UMASK_BITS];
} models[] = {
	{ "invented-amd:",
	  { "sp-add", "sp-mul", "sp-div", "sp-fma", "dp-add", "dp-mul", "dp-div", "dp-fma" } },
	{ "invented-intel:",
	  { "dp-scalar", "sp-scalar", "dp-128", "sp-128", "dp-256", "sp-256", "dp-512",
	    "sp-512" } },
};

static void print_events(const struct invention *cpu, const char *const *bits)
{
	for (unsigned int bit = 0; bit < UMASK_BITS; bit++)
		printf("%02x %02llx %s\n", cpu->arithmetic_code, BIT(cpu->position[bit]),
		       bits[bit]);
	printf("%02x %02x decoy\n", cpu->decoy_code, cpu->decoy_umask);
}

int main(int argc, char **argv)
{
	for (size_t i = 0; argc == 2 && i < sizeof(models) / sizeof(*models); i++) {
		size_t length = strlen(models[i].prefix);

		if (!strncmp(argv[1], models[i].prefix, length)) {
			print_events(invent(strtoull(argv[1] + length, NULL, 10)), models[i].bits);
			return EXIT_SUCCESS;
		}
	}
	fputs("usage: truth invented-amd:SEED | invented-intel:SEED\n", stderr);
	return EXIT_FAILURE;
}
