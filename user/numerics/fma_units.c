// SPDX-License-Identifier: GPL-2.0
/* Runs one multiply-add through each instruction form and through libm. */
#include <immintrin.h>
#include <math.h>

#include "cpu/identity.h"
#include "numerics/fma_units.h"

#define DEFINE_FMA(name, isa, lane, load, fmadd, store)                                        \
	static __attribute__((target(isa))) void name(const struct fma_operands *in,           \
						      union lanes *out)                        \
	{                                                                                      \
		store(out->lane, fmadd(load(in->a.lane), load(in->b.lane), load(in->c.lane))); \
	}

DEFINE_FMA(sp_scalar, "fma", sp, _mm_load_ss, _mm_fmadd_ss, _mm_store_ss)
DEFINE_FMA(dp_scalar, "fma", dp, _mm_load_sd, _mm_fmadd_sd, _mm_store_sd)
DEFINE_FMA(sp_128, "fma", sp, _mm_loadu_ps, _mm_fmadd_ps, _mm_storeu_ps)
DEFINE_FMA(dp_128, "fma", dp, _mm_loadu_pd, _mm_fmadd_pd, _mm_storeu_pd)
DEFINE_FMA(sp_256, "fma", sp, _mm256_loadu_ps, _mm256_fmadd_ps, _mm256_storeu_ps)
DEFINE_FMA(dp_256, "fma", dp, _mm256_loadu_pd, _mm256_fmadd_pd, _mm256_storeu_pd)
DEFINE_FMA(sp_512, "avx512f", sp, _mm512_loadu_ps, _mm512_fmadd_ps, _mm512_storeu_ps)
DEFINE_FMA(dp_512, "avx512f", dp, _mm512_loadu_pd, _mm512_fmadd_pd, _mm512_storeu_pd)

/* Volatile, or the compiler could put the instruction in libm's place. */
static float (*const volatile libm_fmaf)(float, float, float) = fmaf;
static double (*const volatile libm_fma)(double, double, double) = fma;

static void sp_libm(const struct fma_operands *in, union lanes *out)
{
	out->sp[0] = libm_fmaf(in->a.sp[0], in->b.sp[0], in->c.sp[0]);
}

static void dp_libm(const struct fma_operands *in, union lanes *out)
{
	out->dp[0] = libm_fma(in->a.dp[0], in->b.dp[0], in->c.dp[0]);
}

const struct fma_unit fma_units[FMA_UNIT_COUNT] = {
	[FMA_UNIT_SCALAR] = { "scalar", ISA_FMA, 0, sp_scalar, dp_scalar },
	[FMA_UNIT_128] = { "128", ISA_FMA, 16, sp_128, dp_128 },
	[FMA_UNIT_256] = { "256", ISA_FMA, 32, sp_256, dp_256 },
	[FMA_UNIT_512] = { "512", ISA_AVX512, 64, sp_512, dp_512 },
	[FMA_UNIT_LIBM] = { "libm", ISA_SSE2, 0, sp_libm, dp_libm },
};
