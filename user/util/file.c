// SPDX-License-Identifier: GPL-2.0
/* Reads files and lists folders, within limits. */
#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/file.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define CHUNK ((size_t)64 << 10)

GString *file_read(const char *path, size_t limit, GError **error)
{
	const int fd = open(path, O_RDONLY | O_CLOEXEC);
	struct stat status;
	g_autoptr(GString) text = g_string_sized_new(
		fd >= 0 && !fstat(fd, &status) ? MIN((size_t)status.st_size, limit) : 0);
	ssize_t got = fd < 0 ? -1 : 1;

	while (got > 0 && text->len <= limit) {
		char chunk[CHUNK];

		got = read(fd, chunk, sizeof(chunk));
		g_string_append_len(text, chunk, MAX(got, 0));
	}
	if (got < 0)
		fail(error, "%s: %s", path, strerror(errno));
	else if (got)
		fail(error, "%s:%u: the file exceeds the limit of %zu MiB", path,
		     line_at(text->str, limit), limit / MIB);
	if (fd >= 0)
		close(fd);
	return got ? NULL : g_steal_pointer(&text);
}

static int by_name(const FTSENT **a, const FTSENT **b)
{
	return strcmp((*a)->fts_name, (*b)->fts_name);
}

/* A link gives a folder another name, which may be another CPU's. Each name is visited once. */
static bool is_first_visit(GHashTable *visited, const FTSENT *entry)
{
	return g_hash_table_add(visited,
				g_strdup_printf("%ju:%ju:%s", (uintmax_t)entry->fts_statp->st_dev,
						(uintmax_t)entry->fts_statp->st_ino,
						entry->fts_name));
}

bool folder_list(const char *folder, const char *suffixes, GPtrArray *paths, GError **error)
{
	g_autoptr(GHashTable)
		visited = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	char *const roots[] = { (char *)folder, NULL };
	FTS *tree = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, by_name);
	bool good = true;
	FTSENT *entry;

	if (!tree)
		return fail(error, "%s: %s", folder, strerror(errno));
	while (good && (entry = fts_read(tree))) {
		const char *suffix = strrchr(entry->fts_name, '.');

		if ((entry->fts_level && entry->fts_name[0] == '.') ||
		    (entry->fts_info == FTS_D && !is_first_visit(visited, entry)))
			fts_set(tree, entry, FTS_SKIP);
		else if (entry->fts_errno)
			good = fail(error, "%s: %s", entry->fts_path, strerror(entry->fts_errno));
		else if (entry->fts_info == FTS_F &&
			 (!suffixes || (suffix && name_listed(suffixes, suffix))))
			g_ptr_array_add(paths, g_strdup(entry->fts_path));
	}
	fts_close(tree);
	return good;
}

size_t mark_length(const char *text, size_t length)
{
	const size_t mark = strlen(BYTE_ORDER_MARK);

	return length >= mark && !memcmp(text, BYTE_ORDER_MARK, mark) ? mark : 0;
}

unsigned int line_at(const char *text, size_t offset)
{
	unsigned int line = 1;

	for (const char *at = text; (at = memchr(at, '\n', text + offset - at)); at++)
		line++;
	return line;
}
