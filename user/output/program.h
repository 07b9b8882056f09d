/* SPDX-License-Identifier: GPL-2.0 */
/* The reports of the commands that count a program, and of the program whose count is known. */
#ifndef FPMSR_OUTPUT_PROGRAM_H
#define FPMSR_OUTPUT_PROGRAM_H

#include "count/count.h"

void count_print_text(const struct count *count);
void count_print_json(const struct count *count);

/* What a right tool reports for so many @instructions of workload @w. */
void work_print_text(int w, int64_t instructions);
void work_print_json(int w, int64_t instructions);
/* Those that @isa can run. */
void workloads_print_text(unsigned int isa);
void workloads_print_json(unsigned int isa);

#endif
