/* SPDX-License-Identifier: GPL-2.0 */
/* A result, for people. */
#ifndef FPMSR_OUTPUT_TEXT_H
#define FPMSR_OUTPUT_TEXT_H

#include "model/result.h"

void result_print_text(const struct result *result);

/* github.c */
void result_print_github(const struct result *result);
void findings_print_github(const GPtrArray *findings, unsigned int fail_on);

/* prometheus.c */
struct host_state {
	const char *name; /* NULL for this host, which Prometheus names itself */
	int64_t time;
	enum status status;
	const GPtrArray *findings;
	const struct cpuset *not_checked;
};

void result_print_prometheus(const struct result *result);
void hosts_print_prometheus(const struct host_state *hosts, size_t count);
void gauge_print(const char *name, const char *help, unsigned int value);

/* One line, and the details under it. */
void finding_print(const struct finding *finding, int name_width);
const char *status_name(enum status status);
/* "msr, perf", or "nothing"; the caller frees it. */
char *backends_format(unsigned int backends);

/* items_group(), for findings. */
GPtrArray *findings_group(const GPtrArray *findings,
			  char *(*key_of)(const struct finding *finding));

/* "A, B and 3 more": the metrics of @findings, each once, in about @room bytes. The caller frees it. */
char *metric_names(const GPtrArray *findings, size_t room);
/* problems.c: what was not measured, by cause; then the CPUs that miscount. */
void unmeasured_print(const GPtrArray *findings);
void miscounts_print(const GPtrArray *findings);

/* tables.c: a grid for each of @matrices, and one more where perf differs from the MSRs. */
void matrices_print(const GPtrArray *matrices);
void readings_print(const json_t *readings);
void matmul_print(const GArray *rows, unsigned int order, int cpu);

#endif
