/* How a Git revision differs from the work tree. Only commands that read are run. */
#pragma once

#include <glib.h>

/* All paths are absolute. */
typedef struct {
    GHashTable *texts;     /* The old path of each changed text file to its old GBytes. */
    GHashTable *old_names; /* A renamed file's path to its old one; a new file's to NULL. */
    GPtrArray *deleted;
    GStringChunk *strings;
} Revision;

/* `folder` lies in the work tree. */
Revision *revision_read(const char *folder, const char *name, GError **error);
void revision_free(Revision *revision);
