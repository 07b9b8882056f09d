// SPDX-License-Identifier: GPL-2.0
/*
 * Intel's FP events.
 *
 * Sources: Intel's event lists (github.com/intel/perfmon) as libpfm4 (lib/events/intel_*.h) and
 * Linux (tools/perf/pmu-events/arch/x86) carry them, with their mapfile.csv for the models;
 * LIKWID's src/includes/perfmon_*_events.txt for its names.
 */
#include "cpu/tables.h"

/* clang-format off */
#define SP PRECISION_SP
#define DP PRECISION_DP
#define PFM IN_LIBPFM4
#define EACH(bit, precisions, widths, unit) WITH(bit, precisions, OPS_ARITHMETIC, widths, unit)
#define ONCE(bit, precisions, widths) EACH(bit, precisions, widths, UNIT_INSTRUCTIONS)
#define ARITH(bit, precisions, widths) EACH(bit, precisions, widths, UNIT_FMA_TWICE)

/* Up to Ivy Bridge, uops count each time they are issued: the figures are lower bounds. */
#define SPECULATIVE(number) .code = (number), .certainty = CERTAINTY_READ, .speculative = true

static const struct event_table nehalem_uops = {
	SPECULATIVE(0x10), .one_umask = true, .basis = { 0x04, 0x10, 0x20, 0x40, 0x80 },
	.rules = RULES(ONCE(0x04, PRECISIONS_SP_DP, WIDTHS_ALL),
		       ONCE(0x10, PRECISIONS_SP_DP, WIDTHS_PACKED),
		       ONCE(0x20, PRECISIONS_SP_DP, WIDTH_SCALAR),
		       ONCE(0x40, SP, WIDTHS_ALL), ONCE(0x80, DP, WIDTHS_ALL),
		       WITH(0x08, PRECISION_NONE, OP_INTEGER, WIDTHS_PACKED, UNIT_INSTRUCTIONS)),
	.names = { "FP_COMP_OPS_EXE", "FP_COMP_OPS_EXE", "FP_COMP_OPS_EXE" },
	.umasks = UMASKS({ "X87", 0x01, IN_ALL }, { "MMX", 0x02, IN_ALL },
			 { "SSE_FP", 0x04, IN_ALL }, { "SSE2_INTEGER", 0x08, IN_ALL },
			 { "SSE_FP_PACKED", 0x10, IN_ALL }, { "SSE_FP_SCALAR", 0x20, IN_ALL },
			 { "SSE_SINGLE_PRECISION", 0x40, IN_ALL },
			 { "SSE_DOUBLE_PRECISION", 0x80, IN_ALL }),
};

static const struct event_table sandy_bridge_uops = {
	SPECULATIVE(0x10), .one_umask = true, .basis = { 0x10, 0x20, 0x40, 0x80 },
	.rules = RULES(ONCE(0x10, DP, WIDTH_128), ONCE(0x20, SP, WIDTH_SCALAR),
		       ONCE(0x40, SP, WIDTH_128), ONCE(0x80, DP, WIDTH_SCALAR)),
	.names = { "FP_COMP_OPS_EXE", "FP_COMP_OPS_EXE", "FP_COMP_OPS_EXE" },
	.umasks = UMASKS({ "X87", 0x01, IN_ALL },
		{ "SSE_FP_PACKED_DOUBLE", 0x10, PFM | IN_LIKWID }, { "SSE_PACKED_DOUBLE", 0x10, IN_PERF },
		{ "SSE_FP_SCALAR_SINGLE", 0x20, PFM | IN_LIKWID }, { "SSE_SCALAR_SINGLE", 0x20, IN_PERF },
		{ "SSE_PACKED_SINGLE", 0x40, PFM | IN_PERF }, { "SSE_FP_PACKED_SINGLE", 0x40, IN_LIKWID },
		{ "SSE_SCALAR_DOUBLE", 0x80, PFM | IN_PERF }, { "SSE_FP_SCALAR_DOUBLE", 0x80, IN_LIKWID }),
};

static const struct event_table sandy_bridge_256 = {
	SPECULATIVE(0x11), .one_umask = true, .basis = { 0x01, 0x02 },
	.rules = RULES(ONCE(0x01, SP, WIDTH_256), ONCE(0x02, DP, WIDTH_256)),
	.names = { "SIMD_FP_256", "SIMD_FP_256", "SIMD_FP_256" },
	.umasks = UMASKS({ "PACKED_SINGLE", 0x01, IN_ALL }, { "PACKED_DOUBLE", 0x02, IN_ALL }),
};

static const struct count_rule arith_rules[] = {
	ARITH(0x01, DP, WIDTH_SCALAR), ARITH(0x02, SP, WIDTH_SCALAR),
	ARITH(0x04, DP, WIDTH_128), ARITH(0x08, SP, WIDTH_128),
	ARITH(0x10, DP, WIDTH_256), ARITH(0x20, SP, WIDTH_256),
	ARITH(0x40, DP, WIDTH_512), ARITH(0x80, SP, WIDTH_512),
	{ 0 }
};

#define INST_RETIRED "FP_ARITH_INST_RETIRED"
#define FP_ARITH(libpfm4_names, perf_names) .code = 0xc7, .certainty = CERTAINTY_FIRM, \
	.rules = arith_rules, .names = { libpfm4_names, INST_RETIRED, perf_names }
#define BASIS_256 .basis = { 0x01, 0x02, 0x04, 0x08, 0x10, 0x20 }
#define BASIS_512 .basis = { 0x01, 0x02, 0x04, 0x08, 0x10, 0x20, 0x40, 0x80 }
#define NAMES_256 \
	{ "SCALAR_DOUBLE", 0x01, IN_ALL }, { "SCALAR_SINGLE", 0x02, IN_ALL }, \
	{ "128B_PACKED_DOUBLE", 0x04, IN_ALL }, { "128B_PACKED_SINGLE", 0x08, IN_ALL }, \
	{ "256B_PACKED_DOUBLE", 0x10, IN_ALL }, { "256B_PACKED_SINGLE", 0x20, IN_ALL }
#define NAMES_512 NAMES_256, \
	{ "512B_PACKED_DOUBLE", 0x40, IN_ALL }, { "512B_PACKED_SINGLE", 0x80, IN_ALL }
#define UNIONS(in, vector) \
	{ "SCALAR", 0x03, in }, { "4_FLOPS", 0x18, in }, { "8_FLOPS", 0x60, in }, { "VECTOR", vector, in }

static const struct event_table broadwell_arith = {
	FP_ARITH(INST_RETIRED " FP_ARITH", INST_RETIRED), BASIS_256, .counters = 0x0f,
	.umasks = UMASKS(NAMES_256, { "SCALAR", 0x03, IN_ALL }, { "PACKED", 0x3c, IN_ALL },
			 { "DOUBLE", 0x15, IN_ALL }, { "SINGLE", 0x2a, IN_ALL },
			 { "4_FLOPS", 0x18, IN_PERF }, { "VECTOR", 0xfc, IN_PERF }),
};

static const struct event_table skylake_arith = {
	FP_ARITH(INST_RETIRED " FP_ARITH", INST_RETIRED), BASIS_256,
	.umasks = UMASKS(NAMES_512, UNIONS(IN_PERF, 0xfc)),
};

static const struct event_table skylake_server_arith = {
	FP_ARITH(INST_RETIRED " FP_ARITH", INST_RETIRED), BASIS_512,
	.umasks = UMASKS(NAMES_512, UNIONS(IN_PERF, 0xfc),
			 { "DOUBLE", 0x55, IN_LIKWID }, { "SINGLE", 0xaa, IN_LIKWID }),
};

static const struct event_table ice_lake_arith = {
	FP_ARITH(INST_RETIRED " FP_ARITH", INST_RETIRED), BASIS_512, .one_umask = true,
	.umasks = UMASKS(NAMES_512, UNIONS(PFM | IN_PERF, 0xfc)),
};

static const struct event_table sapphire_rapids_arith = {
	FP_ARITH(INST_RETIRED, INST_RETIRED), BASIS_512, .one_umask = true,
	.umasks = UMASKS(NAMES_512, UNIONS(PFM | IN_PERF, 0xfc)),
};

static const struct event_table granite_rapids_arith = {
	FP_ARITH(INST_RETIRED, INST_RETIRED), BASIS_512, .one_umask = true,
	.umasks = UMASKS(NAMES_512, UNIONS(IN_ALL, 0xfc)),
};

static const struct event_table alder_lake_arith = {
	FP_ARITH(INST_RETIRED, INST_RETIRED), BASIS_256, .one_umask = true,
	.umasks = UMASKS(NAMES_256, { "SCALAR", 0x03, PFM | IN_PERF },
			 { "4_FLOPS", 0x18, PFM | IN_PERF }, { "VECTOR", 0xfc, PFM | IN_PERF }),
};

static const struct event_table lion_cove_arith = {
	FP_ARITH(NULL, "FP_ARITH_OPS_RETIRED " INST_RETIRED), BASIS_256, .undefined = 0xc0,
	.umasks = UMASKS(NAMES_256, { "SCALAR", 0x03, IN_PERF }, { "4_FLOPS", 0x18, IN_PERF },
			 { "VECTOR", 0x3c, IN_PERF }),
};

/* Intel lists Cannon Lake with Skylake's events, and says nothing of its 512-bit umasks. */
static const struct event_table cannon_lake_arith = {
	FP_ARITH(INST_RETIRED " FP_ARITH", INST_RETIRED), BASIS_512,
	.doubts = DOUBTS(ALWAYS(PRECISIONS_ALL, OPS_ALL, WIDTH_512, CERTAINTY_READ)),
	.umasks = UMASKS(NAMES_512, UNIONS(IN_PERF, 0xfc)),
};

#define NOVA_LAKE_NAMES NAMES_512, { "VECTOR_128B", 0x040c, IN_PERF }, \
	{ "VECTOR_256B", 0x0830, IN_PERF }, { "VECTOR_512B", 0x10c0, IN_PERF }

static const struct event_table nova_lake_arith = {
	FP_ARITH(NULL, "FP_ARITH_OPS_RETIRED"), BASIS_512,
	.umasks = UMASKS(NOVA_LAKE_NAMES, { "SCALAR", 0x03, IN_PERF }, { "4_FLOPS", 0x18, IN_PERF },
			 { "8_FLOPS", 0x0460, IN_PERF }, { "VECTOR", 0x3c, IN_PERF }),
};

/* Intel gives 0xc8 the text of 0xc7. By its name it may well count an FMA once. */
static const struct event_table nova_lake_instructions = {
	.code = 0xc8, .certainty = CERTAINTY_READ, .secondary = true, .rules = arith_rules, BASIS_512,
	.doubts = DOUBTS(ALWAYS(PRECISIONS_ALL, OP_FMA, WIDTHS_ALL, CERTAINTY_NONE)),
	.names = { NULL, NULL, INST_RETIRED }, .umasks = UMASKS(NOVA_LAKE_NAMES),
};

/* Intel gives these no description; its own metrics count an FMA twice. */
static const struct event_table half_arith = {
	.code = 0xcf, .certainty = CERTAINTY_READ, .one_umask = true,
	.basis = { 0x01, 0x02, 0x04, 0x08, 0x10 },
	.rules = RULES(ARITH(0x01, PRECISION_HP, WIDTH_SCALAR), ARITH(0x04, PRECISION_HP, WIDTH_128),
		       ARITH(0x08, PRECISION_HP, WIDTH_256), ARITH(0x10, PRECISION_HP, WIDTH_512)),
	.names = { INST_RETIRED "2", INST_RETIRED "2", INST_RETIRED "2" },
	.umasks = UMASKS({ "SCALAR_HALF", 0x01, IN_ALL }, { "COMPLEX_SCALAR_HALF", 0x02, IN_ALL },
			 { "128B_PACKED_HALF", 0x04, IN_ALL }, { "256B_PACKED_HALF", 0x08, IN_ALL },
			 { "512B_PACKED_HALF", 0x10, IN_ALL }, { "SCALAR", 0x03, IN_ALL },
			 { "VECTOR", 0x1c, IN_ALL }),
};

/* Intel weighs one vdpbf16ps as this table does. */
static const struct event_table cooper_lake_bf16 = {
	.code = 0xcf, .certainty = CERTAINTY_READ, .basis = { 0x20, 0x40, 0x80 },
	.rules = RULES(WITH(0x20, PRECISION_BF16, OP_DOT, WIDTH_128, UNIT_INSTRUCTIONS),
		       WITH(0x40, PRECISION_BF16, OP_DOT, WIDTH_256, UNIT_INSTRUCTIONS),
		       WITH(0x80, PRECISION_BF16, OP_DOT, WIDTH_512, UNIT_INSTRUCTIONS)),
	.secondary = true, .names = { NULL, NULL, INST_RETIRED "2" },
	.umasks = UMASKS({ "128BIT_PACKED_BF16", 0x20, IN_PERF }, { "256BIT_PACKED_BF16", 0x40, IN_PERF },
			 { "512BIT_PACKED_BF16", 0x80, IN_PERF }),
};

/* On E-cores 0xc7 has other umasks, and Intel does not say what an FMA or a move adds. */
#define SOURCE_TYPE(bit, precision, width) EACH(bit, precision, width, UNIT_INSTRUCTIONS)

static const struct event_table e_core_instructions = {
	.code = 0xc7, .certainty = CERTAINTY_READ, .secondary = true, BASIS_256,
	.rules = RULES(SOURCE_TYPE(0x01, SP, WIDTH_SCALAR), SOURCE_TYPE(0x02, DP, WIDTH_SCALAR),
		       SOURCE_TYPE(0x04, SP, WIDTH_128), SOURCE_TYPE(0x08, DP, WIDTH_128),
		       SOURCE_TYPE(0x10, SP, WIDTH_256), SOURCE_TYPE(0x20, DP, WIDTH_256)),
	.doubts = DOUBTS(ALWAYS(PRECISIONS_ALL, OP_FMA, WIDTHS_ALL, CERTAINTY_NONE),
			 ALWAYS(PRECISION_NONE, OPS_ALL, WIDTHS_PACKED, CERTAINTY_NONE)),
	.names = { NULL, INST_RETIRED " FP_INST_RETIRED", "FP_INST_RETIRED" },
	.umasks = UMASKS({ "SCALAR_SINGLE", 0x01, IN_LIKWID }, { "32B_SP", 0x01, IN_LIKWID | IN_PERF },
		{ "SCALAR_DOUBLE", 0x02, IN_LIKWID }, { "64B_DP", 0x02, IN_LIKWID | IN_PERF },
		{ "128B_PACKED_SINGLE", 0x04, IN_LIKWID }, { "128B_SP", 0x04, IN_LIKWID | IN_PERF },
		{ "128B_PACKED_DOUBLE", 0x08, IN_LIKWID }, { "128B_DP", 0x08, IN_LIKWID | IN_PERF },
		{ "256B_PACKED_DOUBLE", 0x20, IN_LIKWID }, { "256B_DP", 0x20, IN_LIKWID | IN_PERF },
		{ "256B_SP", 0x10, IN_PERF }, { "SCALAR", 0x03, IN_LIKWID }),
};

static const struct event_table e_core_flops = {
	.code = 0xc8, .certainty = CERTAINTY_READ, .basis = { 0x01, 0x02 },
	.rules = RULES(EACH(0x01, DP, WIDTHS_ALL, UNIT_FLOPS), EACH(0x02, SP, WIDTHS_ALL, UNIT_FLOPS)),
	.names = { NULL, "FP_FLOPS_RETIRED", "FP_FLOPS_RETIRED" },
	.umasks = UMASKS({ "FP64", 0x01, IN_LIKWID | IN_PERF }, { "DP", 0x01, IN_PERF },
			 { "FP32", 0x02, IN_LIKWID | IN_PERF }, { "SP", 0x02, IN_PERF },
			 { "ALL", 0x03, IN_LIKWID | IN_PERF }),
};

#define M(model) { 6, model, model }
#define E(model, type) { 6, model, model, .core_type = CORE_TYPE_##type }
#define INTEL(libpfm4_name, what, other_names, count, sets) .name = libpfm4_name, \
	.title = "Intel " what, .aliases = other_names, .vendor = VENDOR_INTEL, \
	.counters = (count), .isa = (sets)
#define NEHALEM(name, title, aliases, ...) { INTEL(name, title, aliases, 4, ISA_SSE4), \
	.events = EVENTS(&nehalem_uops), .models = MODELS(__VA_ARGS__) }
#define SANDY_BRIDGE(name, title, aliases, model) { INTEL(name, title, aliases, 4, UP_TO_AVX), \
	.events = EVENTS(&sandy_bridge_uops, &sandy_bridge_256), .models = MODELS(M(model)) }
#define P_CORE(...) .limits = LIMIT_FMA_TWICE, .events = EVENTS(__VA_ARGS__)
#define E_CORE(name, title, aliases, ...) { INTEL(name, title, aliases, 8, UP_TO_FMA), \
	.unknown_to_libpfm4 = true, .events = EVENTS(&e_core_flops, &e_core_instructions), \
	.models = MODELS(__VA_ARGS__) }
#define NO_FP_EVENTS .events = (const struct event_table *const[]){ NULL }

const struct pmu intel_pmus[] = {
	NEHALEM("nhm", "Nehalem", "nehalem nehalemep", M(0x1a), M(0x1e), M(0x1f)),
	NEHALEM("nhm_ex", "Nehalem-EX", "nehalemex", M(0x2e)),
	NEHALEM("wsm", "Westmere", "westmere westmereep-sp", M(0x25)),
	NEHALEM("wsm_dp", "Westmere-EP", "westmereex westmereep-dp", M(0x2c), M(0x2f)),
	SANDY_BRIDGE("snb", "Sandy Bridge", "sandybridge", 0x2a),
	SANDY_BRIDGE("snb_ep", "Sandy Bridge-EP", "sandybridgeep jaketown jkt", 0x2d),
	SANDY_BRIDGE("ivb", "Ivy Bridge", "ivybridge", 0x3a),
	SANDY_BRIDGE("ivb_ep", "Ivy Bridge-EP", "ivybridgeep ivytown ivt", 0x3e),
	{
		INTEL("hsw", "Haswell", "haswell", 4, UP_TO_FMA), NO_FP_EVENTS,
		.models = MODELS(M(0x3c), M(0x45), M(0x46)),
	}, {
		INTEL("hsw_ep", "Haswell-EP", "haswellep haswellx hsx", 4, UP_TO_FMA), NO_FP_EVENTS,
		.models = MODELS(M(0x3f)),
	}, {
		INTEL("bdw", "Broadwell", "broadwell", 4, UP_TO_FMA), P_CORE(&broadwell_arith),
		.models = MODELS(M(0x3d), M(0x47)),
	}, {
		INTEL("bdw_ep", "Broadwell-EP", "broadwellep bdx broadwelld broadwellx broadwellde", 4,
		      UP_TO_FMA),
		P_CORE(&broadwell_arith), .models = MODELS(M(0x4f), M(0x56)),
	}, {
		INTEL("skl", "Skylake", "skylake", 4, UP_TO_FMA), P_CORE(&skylake_arith),
		.models = MODELS(M(0x4e), M(0x5e), M(0x8e), M(0x9e), M(0xa5), M(0xa6)),
	}, {
		INTEL("skx", "Skylake-SP", "skylakex", 4, UP_TO_AVX512),
		P_CORE(&skylake_server_arith), .models = MODELS(M(0x55)),
	}, {
		INTEL("clx", "Cascade Lake", "cascadelake cascadelakex cooperlake", 4, UP_TO_AVX512),
		P_CORE(&skylake_server_arith, &cooper_lake_bf16), .once_taken_for = "skx",
		.models = MODELS({ 6, 0x55, 0x55, .first_stepping = 5 }),
	}, {
		INTEL("cnl", "Cannon Lake", "cannonlake", 4, UP_TO_AVX512),
		.unknown_to_libpfm4 = true, P_CORE(&cannon_lake_arith), .models = MODELS(M(0x66)),
	}, {
		INTEL("icl", "Ice Lake", "icelake tigerlake tgl rocketlake rkl", 8, UP_TO_AVX512),
		P_CORE(&ice_lake_arith),
		.models = MODELS(M(0x7d), M(0x7e), M(0x6c), M(0x8c), M(0x8d), M(0xa7)),
	}, {
		INTEL("icx", "Ice Lake-SP", "icelakex", 8, UP_TO_AVX512), P_CORE(&ice_lake_arith),
		.models = MODELS(M(0x6a)),
	}, {
		INTEL("spr", "Sapphire Rapids", "sapphirerapids", 8, UP_TO_FP16),
		P_CORE(&sapphire_rapids_arith, &half_arith), .models = MODELS(M(0x8f)),
		.known_to_papi = "7.2.0", .known_to_likwid = "5.3.0",
	}, {
		INTEL("emr", "Emerald Rapids", "emeraldrapids", 8, UP_TO_FP16),
		P_CORE(&sapphire_rapids_arith, &half_arith), .models = MODELS(M(0xcf)),
	}, {
		INTEL("gnr", "Granite Rapids", "graniterapids", 8, UP_TO_FP16),
		P_CORE(&granite_rapids_arith, &half_arith), .models = MODELS(M(0xad), M(0xae)),
	}, {
		INTEL("adl_glc", "Alder Lake P-core", "adl alderlake raptorlake bartlettlake", 8, UP_TO_FMA),
		P_CORE(&alder_lake_arith), .e_cores = "adl_grt",
		.models = MODELS(M(0x97), M(0x9a), M(0xb7), M(0xba), M(0xbf), M(0xd7)),
	}, {
		INTEL("adl_grt", "Gracemont", "gracemont alderlaken", 6, UP_TO_FMA), NO_FP_EVENTS,
		.models = MODELS({ 6, 0x00, 0xff, .core_type = CORE_TYPE_GRACEMONT }, M(0xbe)),
	}, {
		INTEL("redwood_cove", "Meteor Lake P-core", "mtl meteorlake", 8, UP_TO_FMA),
		.unknown_to_libpfm4 = true, P_CORE(&alder_lake_arith), .e_cores = "crestmont",
		.models = MODELS(M(0xaa), M(0xac), M(0xb5)),
	}, {
		INTEL("lion_cove", "Arrow, Lunar or Panther Lake P-core",
		      "arl arrowlake lnl lunarlake ptl pantherlake", 10, UP_TO_FMA),
		.unknown_to_libpfm4 = true, P_CORE(&lion_cove_arith), .e_cores = "skymont",
		.models = MODELS(M(0xc5), M(0xc6), M(0xbd), M(0xcc), M(0xd5), M(0xe5)),
	},
	{
		INTEL("coyote_cove", "Nova Lake P-core", "nvl novalake", 10, UP_TO_AVX512),
		.unknown_to_libpfm4 = true, P_CORE(&nova_lake_arith, &nova_lake_instructions),
		.e_cores = "arctic_wolf", .models = MODELS({ 18, 1, 1 }, { 18, 3, 3 }),
	}, {
		INTEL("arctic_wolf", "Arctic Wolf", "arcticwolf", 8, UP_TO_AVX512),
		.unknown_to_libpfm4 = true, NO_FP_EVENTS,
		.models = MODELS({ 18, 1, 1, .core_type = CORE_TYPE_LATER_ATOM },
				 { 18, 3, 3, .core_type = CORE_TYPE_LATER_ATOM }),
	},
	E_CORE("crestmont", "Crestmont", "srf sierraforest grr grandridge", E(0xaa, CRESTMONT),
	       E(0xac, CRESTMONT), E(0xb5, CRESTMONT), E(0xc5, CRESTMONT), M(0xaf), M(0xb6)),
	E_CORE("skymont", "Skymont", NULL, E(0xc5, SKYMONT), E(0xc6, SKYMONT), E(0xbd, SKYMONT)),
	E_CORE("darkmont", "Darkmont", "cwf clearwaterforest", E(0xcc, DARKMONT), E(0xd5, DARKMONT),
	       E(0xe5, DARKMONT), M(0xdd)),
	{
		INTEL("knl", "Knights Landing", "knightslanding", 2, UP_TO_FMA), NO_FP_EVENTS,
		.models = MODELS(M(0x57)),
	}, {
		INTEL("knm", "Knights Mill", "knightsmill", 2, UP_TO_FMA), NO_FP_EVENTS,
		.models = MODELS(M(0x85)),
	},
	{ 0 }
};

/* clang-format on */
