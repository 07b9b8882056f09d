// SPDX-License-Identifier: GPL-2.0
/* 1,000 scalar DP additions in a region of PAPI's high-level interface. */
#include <papi.h>

int main(void)
{
	double sum = 0;

	if (PAPI_hl_region_begin("additions") != PAPI_OK)
		return 1;
	for (int i = 0; i < 1000; i++)
		asm volatile("addsd %0, %0" : "+x"(sum));
	return PAPI_hl_region_end("additions") != PAPI_OK;
}
