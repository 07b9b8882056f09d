// SPDX-License-Identifier: GPL-2.0
/* Verdicts in Prometheus's text format, for node exporter's textfile collector. */
#include <inttypes.h>
#include <stdio.h>

#include "output/text/parts.h"

static void append_label(GString *labels, const char *name, const char *value)
{
	g_autofree char *clean = printable(value);

	append_part(labels, ",", "%s=\"", name);
	for (const char *at = clean; *at; at++) {
		if (*at == '\\' || *at == '"')
			g_string_append_c(labels, '\\');
		g_string_append_c(labels, *at);
	}
	g_string_append_c(labels, '"');
}

static void print_heading(const char *name, const char *help)
{
	printf("# HELP %s %s\n# TYPE %s gauge\n", name, help, name);
}

static void print_sample(const char *name, const char *host, const char *more, int64_t value)
{
	g_autoptr(GString) labels = g_string_new(NULL);

	if (host)
		append_label(labels, "host", host);
	if (more)
		append_part(labels, ",", "%s", more);
	printf("%s%s%s%s %" PRId64 "\n", name, labels->len ? "{" : "", labels->str,
	       labels->len ? "}" : "", value);
}

void gauge_print(const char *name, const char *help, unsigned int value)
{
	print_heading(name, help);
	print_sample(name, NULL, NULL, value);
}

static int64_t count_cpus(const GPtrArray *findings, bool only_odd)
{
	const struct finding *finding;
	struct cpuset cpus = {};

	for_each_item(finding, findings)
		if (finding->cpus && (finding->odd_cpu || !only_odd))
			cpuset_join(&cpus, finding->cpus);
	return cpuset_count(&cpus);
}

/* Several of LIKWID's groups have a metric of one name, and a series must stand only once. */
static char *labels_of(const struct finding *finding)
{
	GString *labels = g_string_new(NULL);

	append_label(labels, "tool", finding->tool ?: "none");
	append_label(labels, "metric", finding->metric);
	append_label(labels, "verdict", verdict_name(finding->verdict));
	return g_string_free(labels, false);
}

struct series {
	char *labels;
	int64_t cpus;
};

static void series_clear(void *data)
{
	g_free(((struct series *)data)->labels);
}

static GArray *series_of(const GPtrArray *findings)
{
	g_autoptr(GPtrArray) groups = findings_group(findings, labels_of);
	GArray *all = g_array_new(false, false, sizeof(struct series));
	const GPtrArray *group;

	g_array_set_clear_func(all, series_clear);
	for_each_item(group, groups) {
		const struct series series = { labels_of(group->pdata[0]),
					       count_cpus(group, false) };

		g_array_append_val(all, series);
	}
	return all;
}

void hosts_print_prometheus(const struct host_state *hosts, size_t count)
{
	const struct host_state *const end = hosts + count, *host;
	g_autoptr(GArray) series = NULL;

	print_heading("fpmsr_status", "Exit status: 0 nothing wrong, 1 a fault, 77 not measured.");
	for (host = hosts; host < end; host++)
		print_sample("fpmsr_status", host->name, NULL, host->status);
	print_heading("fpmsr_odd_cpus",
		      "CPUs that count differently from the others of their type.");
	for (host = hosts; host < end; host++)
		print_sample("fpmsr_odd_cpus", host->name, NULL, count_cpus(host->findings, true));
	print_heading("fpmsr_not_checked_cpus", "CPUs that were outside the check's cpuset.");
	for (host = hosts; host < end; host++)
		print_sample("fpmsr_not_checked_cpus", host->name, NULL,
			     cpuset_count(host->not_checked));
	print_heading("fpmsr_last_run_timestamp_seconds", "When the check ran.");
	for (host = hosts; host < end; host++)
		print_sample("fpmsr_last_run_timestamp_seconds", host->name, NULL, host->time);
	print_heading("fpmsr_cpus", "CPUs on which a tool's metric has this verdict.");
	for (host = hosts; host < end; host++) {
		if (!series || host->findings != host[-1].findings) {
			g_clear_pointer(&series, g_array_unref);
			series = series_of(host->findings);
		}
		for (guint i = 0; i < series->len; i++)
			print_sample("fpmsr_cpus", host->name,
				     g_array_index(series, struct series, i).labels,
				     g_array_index(series, struct series, i).cpus);
	}
}

void result_print_prometheus(const struct result *result)
{
	const char *line;

	for_each_item(line, result->written)
		say("%s", line);
	hosts_print_prometheus(&(struct host_state){ NULL,
						     json_integer_value(
							     json_object_get(result->host, "time")),
						     result->summary.status, result->findings,
						     &result->not_checked },
			       1);
}
