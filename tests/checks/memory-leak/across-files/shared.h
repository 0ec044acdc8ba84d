/* Each defect is followed by its mended look-alike. */
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

/* Builder in nested struct. */
struct strbuf { char *data; size_t len; };
int strbuf_add(struct strbuf *sb, const char *s);
void strbuf_release(struct strbuf *sb);

/* Destructor forgets a member. */
struct url { char *host, *path; };
struct url *url_new(const char *host, const char *path);
void url_free(struct url *u);

void url_free_mended(struct url *u);

/* Insert declines duplicate. */
struct member { struct member *next; int id; };
struct set { struct member *first; };
int set_insert(struct set *s, struct member *m);
int remember_id(struct set *seen, int id);

int remember_id_mended(struct set *seen, int id);
