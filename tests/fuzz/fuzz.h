/* SPDX-License-Identifier: GPL-2.0 */
/* What the fuzz targets share. */
#ifndef FPMSR_TESTS_FUZZ_FUZZ_H
#define FPMSR_TESTS_FUZZ_FUZZ_H

#include "formats/mapping.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Audits and mends the input, if it is in @format, and aborts if a fix fails or harms a metric. */
int fuzz_table(const struct format *format, const uint8_t *data, size_t size);

#endif
