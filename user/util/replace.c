// SPDX-License-Identifier: GPL-2.0
/* Looks at what a write would replace, and replaces a file atomically. */
#include <errno.h>
#include <fcntl.h>
#include <linux/limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "util/file.h"
#include "util/replace.h"

#define ACL_ATTRIBUTE "system.posix_acl_access"

static bool fail_errno(GError **error, const char *path)
{
	return fail(error, "%s: %s", path, strerror(errno));
}

bool file_compare(const char *path, const GString *text, enum file_state *state, GError **error)
{
	g_autoptr(GString) there = NULL;
	struct stat status;

	*state = FILE_ABSENT;
	if (lstat(path, &status))
		return errno == ENOENT || fail_errno(error, path);
	/* A link such as /dev/stdout would itself be replaced. */
	if (!S_ISREG(status.st_mode))
		return fail(error, "%s: it is not a regular file, so it cannot be replaced", path);
	*state = FILE_DIFFERENT;
	if ((size_t)status.st_size != text->len)
		return true;
	there = file_read(path, text->len, error);
	if (there && g_string_equal(there, text))
		*state = FILE_SAME;
	return there;
}

char *file_identity(const char *path)
{
	struct stat status;

	return stat(path, &status) ? NULL :
				     g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev,
						     (uintmax_t)status.st_ino);
}

bool file_check_folders(const char *top, const char *path, GError **error)
{
	g_autofree char *prefix = g_build_filename(top, "/", NULL);
	struct stat status;

	if (!stat(top, &status) && !S_ISDIR(status.st_mode))
		return fail(error, "%s: it is not a folder, and there are several files to write",
			    top);
	for (const char *end = path + strlen(prefix); (end = strchr(end, '/')); end++) {
		g_autofree char *folder = g_strndup(path, end - path);

		if (!lstat(folder, &status) && !S_ISDIR(status.st_mode))
			return fail(error, "%s: it is %s, so nothing is written below it", folder,
				    S_ISLNK(status.st_mode) ? "a symbolic link" : "not a folder");
	}
	return true;
}

/* The owner goes first, since changing it clears the set-user-ID bit. */
static bool copy_permissions(const char *path, const struct stat *status, int fd)
{
	g_autofree char *acl = g_malloc(XATTR_SIZE_MAX);
	const ssize_t length = getxattr(path, ACL_ATTRIBUTE, acl, XATTR_SIZE_MAX);

	/* The new file may have inherited one from its folder. */
	if (length < 0)
		fremovexattr(fd, ACL_ATTRIBUTE);
	return !fchown(fd, status->st_uid, status->st_gid) &&
	       !fchmod(fd, status->st_mode & ALLPERMS) &&
	       (length < 0 || !fsetxattr(fd, ACL_ATTRIBUTE, acl, length, 0));
}

static bool write_whole(int fd, const GString *text)
{
	ssize_t written = 0;

	for (size_t done = 0; done < text->len && written >= 0; done += written)
		written = write(fd, text->str + done, text->len - done);
	return written >= 0;
}

/* g_file_set_contents() would give the file to the caller, with the default mode. */
bool file_replace(const char *path, const GString *text, GError **error)
{
	g_autofree char *folder = g_path_get_dirname(path);
	g_autofree char *temporary = g_build_filename(folder, ".fpmsr-XXXXXX", NULL);
	struct stat status;
	const bool exists = !stat(path, &status);
	const int fd = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, exists ? 0600 : 0666);
	bool good;

	if (fd < 0)
		return fail_errno(error, path);
	good = !exists || copy_permissions(path, &status, fd) ||
	       fail(error, "%s: not replaced, as its owner and mode cannot be kept: %s", path,
		    strerror(errno));
	good = good &&
	       ((write_whole(fd, text) && (!exists || !fsync(fd))) || fail_errno(error, path));
	if (close(fd) && good)
		good = fail_errno(error, path);
	good = good && (!rename(temporary, path) || fail_errno(error, path));
	if (!good)
		unlink(temporary);
	return good;
}
