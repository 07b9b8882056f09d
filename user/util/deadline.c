// SPDX-License-Identifier: GPL-2.0
/* Keeps the time at which measuring must stop. */
#include "util/deadline.h"

static int64_t deadline_us;
static thread_local const gint *watched;

void deadline_set(double seconds)
{
	deadline_us = g_get_monotonic_time() + (int64_t)(seconds * G_USEC_PER_SEC);
}

void deadline_watch(const gint *flag)
{
	watched = flag;
}

bool deadline_passed(void)
{
	if (watched && g_atomic_int_get(watched))
		return true;
	return deadline_us && g_get_monotonic_time() >= deadline_us;
}

int deadline_left_ms(void)
{
	if (!deadline_us)
		return -1;
	return (int)CLAMP((deadline_us - g_get_monotonic_time()) / 1000, 0, INT32_MAX);
}
