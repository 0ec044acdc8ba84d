#include "shared.h"

/* Global title borrowed across set. */
static char *title;

const char *title_get(void) { return title; }

int title_set(const char *name) {
    char *copy = strdup(name);
    if (!copy)
        return -1;
    free(title);
    title = copy;
    return 0;
}

static char *title_mended;

const char *title_get_mended(void) { return title_mended; }

int title_set_mended(const char *name) {
    char *copy = strdup(name);
    if (!copy)
        return -1;
    free(title_mended);
    title_mended = copy;
    return 0;
}

/* Send consumes packet on error. */
struct packet *packet_new(size_t len) {
    struct packet *p = calloc(1, sizeof *p);
    if (p)
        p->len = len;
    return p;
}

int iface_send(struct iface *ifc, struct packet *p) {
    if (p->len > ifc->mtu) {
        free(p);
        return -1;
    }
    p->next = ifc->queue;
    ifc->queue = p;
    return 0;
}

/* Union string read after clear. */
void value_clear(struct value *v) {
    switch (v->kind) {
    case V_STRING:
        free(v->as.str.chars);
        break;
    default:
        break;
    }
    v->kind = V_NIL;
}

/* Connection closed by protocol error. */
static void conn_destroy(struct conn *c) { free(c); }

int conn_parse(struct conn *c, const char *line) {
    if (line[0] != 'G' && line[0] != 'P') {
        conn_destroy(c);
        return -1;
    }
    c->verb = line[0];
    return 0;
}
