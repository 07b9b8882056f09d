// SPDX-License-Identifier: GPL-2.0
/* Reads the CPU's vendor, model and instruction sets from CPUID. */
#include <cpuid.h>
#include <string.h>

#include "cpu/identity.h"

#define LEAF_PERFMON 0xa
#define LEAF_HYBRID 0x1a
#define LEAF_HYPERVISOR 0x40000000
#define LEAF_AMD_FEATURES 0x80000001
#define LEAF_BRAND 0x80000002
#define LEAF1_ECX_HYPERVISOR BIT(31)
#define LEAF7_EDX_TSX_FORCE_ABORT BIT(13)
#define LEAF7_EDX_HYBRID BIT(15)
#define AMD_ECX_CORE_COUNTERS BIT(23)
#define HYBRID_ATOM 0x20
#define TCG_SIGNATURE "TCGTCGTCGTCG"

struct leaf {
	unsigned int eax, ebx, ecx, edx;
};

static const char *const vendor_names[] = {
	[VENDOR_OTHER] = "unknown",
	[VENDOR_AMD] = "AuthenticAMD",
	[VENDOR_HYGON] = "HygonGenuine",
	[VENDOR_INTEL] = "GenuineIntel",
};

/* A leaf that the CPU lacks reads as zeroes. */
static struct leaf read_leaf(unsigned int number)
{
	struct leaf leaf = {};

	__get_cpuid_count(number, 0, &leaf.eax, &leaf.ebx, &leaf.ecx, &leaf.edx);
	return leaf;
}

static char *registers_text(unsigned int first, unsigned int second, unsigned int third)
{
	const unsigned int text[] = { first, second, third };

	return g_strndup((const char *)text, sizeof(text));
}

static enum vendor vendor_named(const char *name)
{
	for (size_t vendor = 0; vendor < ARRAY_SIZE(vendor_names); vendor++)
		if (same_name(name, vendor_names[vendor]))
			return vendor;
	return VENDOR_OTHER;
}

void identity_read(struct identity *identity)
{
	g_autofree char *hypervisor = identity_hypervisor();
	const struct leaf top = read_leaf(0);
	g_autofree char *vendor = registers_text(top.ebx, top.edx, top.ecx);
	const unsigned int signature = read_leaf(1).eax, family = signature >> 8 & 0xf;

	*identity = (struct identity){
		.vendor = vendor_named(vendor),
		.family = family + (family == 0xf ? signature >> 20 & 0xff : 0),
		.model = (signature >> 4 & 0xf) | (family >= 6 ? signature >> 12 & 0xf0 : 0),
		.stepping = signature & 0xf,
		.under_hypervisor = hypervisor && !same_name(hypervisor, TCG_SIGNATURE),
	};
	if (identity->vendor == VENDOR_INTEL) {
		const unsigned int features = read_leaf(7).edx, core = read_leaf(LEAF_HYBRID).eax;

		identity->counters = read_leaf(LEAF_PERFMON).eax >> 8 & 0xff;
		identity->hybrid = features & LEAF7_EDX_HYBRID;
		identity->tsx_spoils_counter_3 = features & LEAF7_EDX_TSX_FORCE_ABORT;
		if (identity->hybrid && core >> 24 == HYBRID_ATOM)
			identity->core_type = CLAMP(core & 0xffffff, CORE_TYPE_GRACEMONT,
						    CORE_TYPE_LATER_ATOM);
	} else {
		identity->counters = read_leaf(LEAF_AMD_FEATURES).ecx & AMD_ECX_CORE_COUNTERS ? 6 :
												4;
	}
}

unsigned int identity_isa(void)
{
	unsigned int isa = 0;

	if (__builtin_cpu_supports("sse4.1"))
		isa |= ISA_SSE4;
	if (!__builtin_cpu_supports("avx"))
		return isa;
	isa |= ISA_AVX | (__builtin_cpu_supports("fma") ? ISA_FMA : 0);
	if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512vl"))
		return isa;
	return isa | ISA_AVX512 | (__builtin_cpu_supports("avx512bf16") ? ISA_BF16 : 0) |
	       (__builtin_cpu_supports("avx512fp16") ? ISA_FP16 : 0);
}

bool identity_parse(struct identity *identity, const char *text)
{
	g_auto(GStrv) parts = g_strsplit(text, "-", 4);
	guint64 family, model, stepping = 0;

	if (g_strv_length(parts) < 3 ||
	    !g_ascii_string_to_unsigned(parts[1], 10, 0, 0x10e, &family, NULL) ||
	    !g_ascii_string_to_unsigned(parts[2], 16, 0, 0xff, &model, NULL) ||
	    (parts[3] && !g_ascii_string_to_unsigned(parts[3], 16, 0, 0xf, &stepping, NULL)))
		return false;
	*identity = (struct identity){
		.vendor = vendor_named(parts[0]),
		.family = family,
		.model = model,
		.stepping = stepping,
	};
	return identity->vendor != VENDOR_OTHER;
}

char *identity_format(const struct identity *identity)
{
	return g_strdup_printf("%s-%u-%X-%X", vendor_names[identity->vendor], identity->family,
			       identity->model, identity->stepping);
}

char *identity_brand(void)
{
	const struct leaf text[] = { read_leaf(LEAF_BRAND), read_leaf(LEAF_BRAND + 1),
				     read_leaf(LEAF_BRAND + 2) };

	return g_strstrip(g_strndup((const char *)text, sizeof(text)));
}

char *identity_hypervisor(void)
{
	struct leaf leaf;

	if (!(read_leaf(1).ecx & LEAF1_ECX_HYPERVISOR))
		return NULL;
	__cpuid(LEAF_HYPERVISOR, leaf.eax, leaf.ebx, leaf.ecx, leaf.edx);
	return registers_text(leaf.ebx, leaf.ecx, leaf.edx);
}

const char *identity_source(void)
{
	g_autofree char *hypervisor = identity_hypervisor();

	return same_name(hypervisor, TCG_SIGNATURE) ? "emulated" : "measured";
}
