// SPDX-License-Identifier: GPL-2.0
/* Takes an event's spelling apart: its modifiers, its PMU and terms, and its code or name. */
#include <string.h>

#include "cpu/names.h"
#include "cpu/spelling.h"

#define MODE_LETTERS "ukhpGHDS"

static enum spelling bad(GError **error, const char *why)
{
	fail(error, "%s", why);
	return SPELLING_BAD;
}

/* Cuts off perf's ":uk" and PAPI's ":u=1:k=0". False if they leave out user mode. */
static bool cut_modes(char *text)
{
	bool user = true;
	char *mark;

	while ((mark = strrchr(text, strchr(text, '/') ? '/' : ':')) && mark[1]) {
		if (!mark[1 + strspn(mark + 1, MODE_LETTERS)])
			user &= strchr(mark, 'u') || !strpbrk(mark, "kh");
		else if (name_listed("u=0 u=1 k=0 k=1", mark + 1))
			user &= !same_name(mark + 1, "u=0");
		else
			break;
		mark[*mark == '/'] = 0;
	}
	return user;
}

static enum spelling lacks_umask(const struct pmu *pmu, struct event event, GError **error)
{
	g_autofree char *umasks = names_list_umasks(pmu_event(pmu, event.code));

	fail(error, "it needs one of these umasks: %s", umasks);
	return SPELLING_BAD;
}

static enum spelling read_word(const struct pmu *pmu, const char *word, struct event *event,
			       GError **error)
{
	bool is_fp = false;
	uint64_t selector;

	if (event_parse_raw(word, &selector))
		return event_from_selector(event, selector) ?
			       SPELLING_EVENT :
			       bad(error,
				   "its code has a counter mask, edge or invert bit, which changes what it counts");
	word = names_without_pmu(word);
	for (enum dialect dialect = 0; dialect < DIALECT_COUNT; dialect++) {
		const enum lookup lookup = names_lookup(pmu, dialect, word, event);

		if (lookup == LOOKUP_FOUND)
			return SPELLING_EVENT;
		is_fp |= lookup == LOOKUP_BAD_UMASK;
	}
	if (is_fp)
		return lacks_umask(pmu, *event, error);
	fail(error, "it is no FP event of %s", pmu->title ?: pmu->name);
	return SPELLING_UNKNOWN;
}

static enum spelling read_term(const struct pmu *pmu, char *term, struct event *event,
			       GError **error)
{
	char *value = strchr(term, '='), *end = NULL;
	const uint64_t number = value ? g_ascii_strtoull(value + 1, &end, 0) : 1;

	if (value)
		*value = 0;
	if (name_listed("name period", term))
		return SPELLING_EVENT;
	if (name_listed("cmask inv edge any", term))
		return number ? bad(error, "a term changes what it counts") : SPELLING_EVENT;
	if (!value)
		return read_word(pmu, term, event, error);
	if (*end || end == value + 1)
		return bad(error, "a term's value is no number");
	if (same_name(term, "event") && number <= 0xfff)
		event->code = number;
	else if (same_name(term, "umask") && number <= UINT8_MAX)
		event->umask = number;
	else if (!same_name(term, "config") || !event_from_selector(event, number))
		return bad(error, "its terms do not give just a code and a umask");
	return SPELLING_EVENT;
}

enum spelling spelling_read(const struct pmu *pmu, const char *text, struct event *event,
			    GError **error)
{
	g_autofree char *bare = g_strdup(text);
	enum spelling spelling = SPELLING_EVENT;
	g_auto(GStrv) terms = NULL;

	*event = (struct event){};
	if (!cut_modes(bare))
		return bad(error, "it does not count in user mode");
	terms = g_strsplit_set(bare, "/,", -1);
	if (g_strv_length(terms) < 2 || !g_str_has_prefix(bare, "cpu"))
		spelling = read_word(pmu, bare, event, error);
	else
		for (char **term = terms + 1; *term && spelling == SPELLING_EVENT; term++)
			spelling = *g_strstrip(*term) ? read_term(pmu, *term, event, error) :
							spelling;
	if (spelling == SPELLING_EVENT && !event->umask && pmu_event(pmu, event->code))
		return lacks_umask(pmu, *event, error);
	return spelling;
}
