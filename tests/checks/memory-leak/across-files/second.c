#include "shared.h"

/* Builder in nested struct. */
int strbuf_add(struct strbuf *sb, const char *s) {
    size_t n = strlen(s);
    char *data = realloc(sb->data, sb->len + n + 1);
    if (!data)
        return -1;
    memcpy(data + sb->len, s, n + 1);
    sb->data = data;
    sb->len += n;
    return 0;
}

void strbuf_release(struct strbuf *sb) {
    free(sb->data);
    *sb = (struct strbuf){ 0 };
}

/* Destructor forgets a member. */
struct url *url_new(const char *host, const char *path) {
    struct url *u = malloc(sizeof *u);
    if (!u)
        return NULL;
    u->host = strdup(host);
    u->path = strdup(path);
    if (u->host && u->path)
        return u;
    free(u->host);
    free(u->path);
    free(u);
    return NULL;
}

void url_free(struct url *u) {
    free(u->host);
    free(u);
}

void url_free_mended(struct url *u) {
    free(u->host);
    free(u->path);
    free(u);
}

/* Insert declines duplicate. */
int set_insert(struct set *s, struct member *m) {
    struct member **at = &s->first;
    for (; *at; at = &(*at)->next) {
        if ((*at)->id == m->id)
            return 0;
    }
    *at = m;
    return 1;
}

/* Source in other file result dropped. */
struct point { int x, y; };
struct point *point_new(int x, int y) {
    struct point *p = malloc(sizeof *p);
    if (p)
        *p = (struct point){ x, y };
    return p;
}
