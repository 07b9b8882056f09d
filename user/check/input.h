/* SPDX-License-Identifier: GPL-2.0 */
/* A file under judgement, and each of its metrics on the way through the pipeline. */
#ifndef FPMSR_CHECK_INPUT_H
#define FPMSR_CHECK_INPUT_H

#include "formats/fix.h"

/* How a metric is to be mended. A subject only ever moves down this list. */
enum plan {
	PLAN_NONE,
	PLAN_MEND_USED, /* by mending the definitions that it is built on */
	PLAN_REWRITE,
	PLAN_WITHHELD,
};

struct subject {
	const struct metric *metric;
	struct input *input;
	bool selected; /* it is judged by the check's evidence */
	GPtrArray *findings; /* those; they belong to whoever asked for them */
	const struct finding *documented; /* by the documents alone; see subject_documented() */
	struct fix fix; /* its solution is NULL until subject_solution() */

	enum plan plan;
	bool wanted; /* its own findings ask for a fix */
	bool active; /* its plan is part of the mended text */
	GPtrArray *helpers; /* subjects that must be mended along with it */
	char *why_withheld;
	struct subject *twin; /* the same metric in the mended text, or in the original */
};

struct input {
	struct mapping *mapping;
	GPtrArray *subjects;
	GPtrArray *documented; /* owns the findings that subject_documented() made */
	/* If its batch has a fix: the text with the fixes, and what that reads as. */
	GString *mended_text;
	struct mapping *mended_mapping; /* NULL if that holds no definitions */
	struct input *mended;
};

/* Interprets @mapping, as mapping_interpret() does. NULL after an error. */
struct input *input_new(struct mapping *mapping, const struct scope *scope, const GPtrArray *peers,
			GError **error);
void input_free(struct input *input);
void input_forget_mended(struct input *input);

/* Walks the subjects of a GPtrArray of inputs; the caller declares @subject. */
#define for_each_subject(subject, inputs)                                                   \
	for (guint subject##_input = 0; subject##_input < (inputs)->len; subject##_input++) \
		for_each_item(subject, ((struct input *)(inputs)->pdata[subject##_input])->subjects)

/* Whether the mended text has a new line for it. */
static inline bool subject_is_rewritten(const struct subject *subject)
{
	return subject->active && subject->plan == PLAN_REWRITE && subject->fix.text;
}

/* The best definition that its file can spell. It is worked out on first use. */
const struct solution *subject_solution(struct subject *subject);
/* Judges it as judge_on_all_cpus() does. The caller owns the array and its findings. */
GPtrArray *subject_judge(struct subject *subject, const GPtrArray *matrices);
/* The finding by the documents. It is worked out on first use. */
const struct finding *subject_documented(struct subject *subject);

#endif
