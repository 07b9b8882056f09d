// SPDX-License-Identifier: GPL-2.0
/* The live steps of the pipeline, on counts that this file supplies in place of a PMU. */
#include <errno.h>
#include <sched.h>

#include "util/deadline.h"
#include "support.h"

#define ARITH 0xc7
#define ANY_CPU (-1)

/* The umask bits that read zero, where. */
static struct {
	uint8_t dead_bits;
	int cpu;
	unsigned int backends;
} fault;

static int first_cpu, surveys;
/* Another task takes the first CPU once it has been read through the MSRs. */
static bool held;

/* Skylake-SP's event 0xc7 has a bit for each width and precision, and counts an FMA twice. */
static int32_t count(uint8_t umask, int w)
{
	const struct work kind = workloads[w].kind;
	const int bit = 2 * __builtin_ctz(kind.widths) + (kind.precisions == PRECISION_SP);

	if (!(kind.precisions & PRECISIONS_SP_DP) || !(kind.ops & OPS_ARITHMETIC) ||
	    !(umask & BIT(bit)))
		return 0;
	return kind.ops == OP_FMA ? 2 * CELL_SCALE : CELL_SCALE;
}

static void *spin(void *done)
{
	while (!g_atomic_int_get((gint *)done))
		continue;
	return NULL;
}

/* Leaves the calling thread ready to run, behind a rival on its CPU, until it is told to give up. */
static void starve(void)
{
	gint done = false;
	GThread *rival = g_thread_new("rival", spin, &done);

	sched_setscheduler(0, SCHED_IDLE, &(struct sched_param){});
	while (!deadline_passed())
		continue;
	g_atomic_int_set(&done, true);
	g_thread_join(rival);
}

static int supply_counts(enum backend backend, const struct cpu_context *context,
			 const struct survey_plan *plan, struct obstacle *obstacle)
{
	const bool faulty = fault.backends & BIT(backend) &&
			    (fault.cpu == ANY_CPU || fault.cpu == context->cpu);

	g_atomic_int_inc(&surveys);
	if (held && backend == BACKEND_PERF && context->cpu == first_cpu) {
		starve();
		obstacle_set(obstacle, OBSTACLE_COUNTING, NULL, "the deadline passed");
		return -ETIMEDOUT;
	}
	for (struct probe *probe = plan->probes; probe < plan->probes + plan->count; probe++) {
		const uint8_t umask = probe->column.id >> 8 & ~(faulty ? fault.dead_bits : 0);

		for_each_workload(w)
			if (plan->rows->has[w])
				probe->column.cells[w] = (probe->column.id & 0xff) == ARITH ?
								 count(umask, w) :
								 CELL_SCALE;
	}
	return 0;
}

#define BOTH (BIT(BACKEND_MSR) | BIT(BACKEND_PERF))
#define GROUP(entries, formula)                                                                                       \
	"EVENTSET\nPMC0 FP_ARITH_INST_RETIRED_SCALAR_DOUBLE\nPMC1 FP_ARITH_INST_RETIRED_128B_PACKED_DOUBLE\n" entries \
	"METRICS\nDP [MFLOP/s] 1E-6*(" formula ")/time\n"
#define WIDE \
	"PMC2 FP_ARITH_INST_RETIRED_256B_PACKED_DOUBLE\nPMC3 FP_ARITH_INST_RETIRED_512B_PACKED_DOUBLE\n"
#define RIGHT GROUP(WIDE, "PMC0+2*PMC1+4*PMC2+8*PMC3")
#define NARROW GROUP("", "PMC0+2*PMC1")

static struct machine machine;

static struct audited *check_live(const char *text, uint8_t dead_bits, int cpu,
				  unsigned int backends)
{
	const struct module module = { .family = 1, .version = g_strdup(FPMSR_VERSION) };
	g_autofree struct identity *identities = NULL;
	struct cpuset cpus;

	cpuset_allowed(&cpus);
	first_cpu = cpuset_next(&cpus, 0);
	fault = (typeof(fault)){ dead_bits, cpu == ANY_CPU ? cpu : first_cpu, backends };
	identities = g_new(struct identity, cpuset_count(&cpus));
	for (unsigned int i = 0; i < cpuset_count(&cpus); i++)
		assert_true(identity_parse(&identities[i], "GenuineIntel-6-55-4"));
	machine_init(&machine, &cpus, identities, ISA_SSE4 | ISA_AVX | ISA_FMA | ISA_AVX512,
		     &module);
	machine.survey = supply_counts;
	surveys = 0;
	return audit_text("G.txt", text, NULL, &(struct request){ .machine = &machine });
}

static void finish(struct audited *audited)
{
	audited_free(audited);
	machine_clear(&machine);
}

TEST(a_right_group_on_sound_counters_passes)
{
	struct audited *audited = check_live(RIGHT, 0, ANY_CPU, 0);
	const struct finding *finding = finding_for(audited, "DP [MFLOP/s]");

	assert_int_equal(audited->result.summary.status, STATUS_OK);
	assert_int_equal(audited->result.backends, BOTH);
	assert_int_equal(cpuset_count(finding->cpus), machine.cpu_count);
	assert_int_equal(surveys, 2 * machine.cpu_count);
	finish(audited);
}

TEST(a_wrong_512_bit_count_is_laid_on_its_layer)
{
	struct audited *audited = check_live(RIGHT, 0x40, ANY_CPU, BIT(BACKEND_PERF));
	const struct finding *finding = finding_for(audited,
						    "FP_ARITH_INST_RETIRED:512B_PACKED_DOUBLE");

	/* LIKWID may bypass perf, so the fault is the raw event's alone. */
	assert_int_equal(finding_for(audited, "DP [MFLOP/s]")->verdict, VERDICT_OK);
	assert_int_equal(finding->layer, LAYER_PERF);
	assert_string_equal(finding->witness, "dp-add-512");
	finish(audited);
	audited = check_live(RIGHT, 0x40, 0, BOTH);
	finding = finding_for(audited, "DP [MFLOP/s]");
	assert_int_equal(finding->layer, LAYER_HARDWARE);
	assert_int_equal(cpuset_count(finding->cpus), 1);
	assert_true(cpuset_has(finding->cpus, first_cpu));
	finish(audited);
}

TEST(a_fix_is_measured_before_it_is_offered)
{
	struct audited *audited = check_live(NARROW, 0, ANY_CPU, 0);

	assert_contains(finding_for(audited, "DP [MFLOP/s]")->fix, "512B_PACKED_DOUBLE");
	assert_int_equal(audited->result.summary.status, STATUS_FAULT);
	assert_int_equal(audited->result.mended.status, STATUS_OK);
	assert_int_equal(surveys, 4 * machine.cpu_count);
	finish(audited);
}

/* The scalar line's fix is sound, and must be measured again in the text that is left. */
TEST(a_fix_whose_new_event_miscounts_is_withheld)
{
	struct audited *audited = check_live(NARROW "Scalar [MUOPS/s] 2E-6*PMC0/time\n", 0x40,
					     ANY_CPU, BOTH);

	assert_null(finding_for(audited, "DP [MFLOP/s]")->fix);
	assert_cause(finding_for(audited, "DP [MFLOP/s]"),
		     "would be miscounts (event r40c7 reads 0");
	assert_non_null(finding_for(audited, "Scalar [MUOPS/s]")->fix);
	assert_null(strstr(audited_text(audited), "512B"));
	assert_int_equal(audited->result.mended.verdicts[VERDICT_OK], 1);
	assert_int_equal(audited->result.mended.verdicts[VERDICT_MIS_MAPPED], 1);
	finish(audited);
}

/* Last, since a deadline cannot be taken back. */
TEST(a_cpu_that_is_taken_midway_keeps_its_fault_and_does_not_pass)
{
	const struct finding *finding;
	struct audited *audited;

	held = true;
	deadline_set(2);
	audited = check_live(RIGHT, 0x40, 0, BOTH);
	finding = finding_for(audited, "DP [MFLOP/s]");
	assert_int_equal(finding->verdict, VERDICT_MISCOUNTS);
	assert_true(cpuset_has(finding->cpus, first_cpu));
	finish(audited);
	if (machine.cpu_count < 2)
		skip();
	deadline_set(2);
	audited = check_live(RIGHT, 0, ANY_CPU, 0);
	assert_int_equal(audited->result.counters->verdict, VERDICT_NOT_MEASURED);
	assert_cause(audited->result.counters, "real-time task");
	finish(audited);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_right_group_on_sound_counters_passes),
		cmocka_unit_test(a_wrong_512_bit_count_is_laid_on_its_layer),
		cmocka_unit_test(a_fix_is_measured_before_it_is_offered),
		cmocka_unit_test(a_fix_whose_new_event_miscounts_is_withheld),
		cmocka_unit_test(a_cpu_that_is_taken_midway_keeps_its_fault_and_does_not_pass),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
