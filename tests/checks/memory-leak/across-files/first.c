#include "shared.h"

/* Builder in nested struct. */
struct writer { unsigned depth; struct strbuf out; };

char *render_tag(const char *name) {
    struct writer w = { 0 };
    if (strbuf_add(&w.out, "<") < 0)
        return NULL;
    if (name[0] == '\0')
        return NULL; // expect: memory-leak
    if (strbuf_add(&w.out, name) < 0 || strbuf_add(&w.out, "/>") < 0)
        goto fail;
    return w.out.data;
fail:
    strbuf_release(&w.out);
    return NULL;
}

char *render_tag_mended(const char *name) {
    struct writer w = { 0 };
    if (strbuf_add(&w.out, "<") < 0)
        return NULL;
    if (name[0] == '\0')
        goto fail;
    if (strbuf_add(&w.out, name) < 0 || strbuf_add(&w.out, "/>") < 0)
        goto fail;
    return w.out.data;
fail:
    strbuf_release(&w.out);
    return NULL;
}

/* Destructor forgets a member. */
int url_is_root(const char *host, const char *path) {
    struct url *u = url_new(host, path);
    if (!u)
        return -1;
    int root = u->path[0] == '\0';
    url_free(u); // expect: memory-leak
    return root;
}

int url_is_root_mended(const char *host, const char *path) {
    struct url *u = url_new(host, path);
    if (!u)
        return -1;
    int root = u->path[0] == '\0';
    url_free_mended(u);
    return root;
}

/* Insert declines duplicate. */
int remember_id(struct set *seen, int id) {
    struct member *m = calloc(1, sizeof *m);
    if (!m)
        return -1;
    m->id = id;
    int added = set_insert(seen, m);
    return added; // expect: memory-leak
}

int remember_id_mended(struct set *seen, int id) {
    struct member *m = calloc(1, sizeof *m);
    if (!m)
        return -1;
    m->id = id;
    int added = set_insert(seen, m);
    if (!added)
        free(m);
    return added;
}

/* Source in other file result dropped. */
struct point { int x, y; };
struct point *point_new(int x, int y);

int probe(void) {
    struct point *p = point_new(1, 2);
    if (!p)
        return -1;
    int x = p->x;
    return x; // expect: memory-leak
}

int probe_mended(void) {
    struct point *p = point_new(1, 2);
    if (!p)
        return -1;
    int x = p->x;
    free(p);
    return x;
}
