/* SPDX-License-Identifier: GPL-2.0 */
/* Each file here is a libm with one fault, to be preloaded in front of the real one. */
#ifndef FPMSR_TESTS_LIBM_REAL_H
#define FPMSR_TESTS_LIBM_REAL_H

#include <dlfcn.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>

/* Defines real_NAME, the function that this library hides. */
#define DEFINE_REAL(name)                                          \
	static typeof(name) *real_##name;                          \
	static __attribute__((constructor)) void find_##name(void) \
	{                                                          \
		real_##name = dlsym(RTLD_NEXT, #name);             \
	}

#endif
