#include "shared.h"

/* Global title borrowed across set. */
int rename_window(const char *name) {
    const char *old = title_get();
    if (title_set(name) < 0)
        return -1;
    if (old)
        printf("was %s\n", old); // expect: use-after-free
    return 0;
}

int rename_window_mended(const char *name) {
    const char *old = title_get_mended();
    if (old)
        printf("was %s\n", old);
    if (title_set_mended(name) < 0)
        return -1;
    return 0;
}

/* Send consumes packet on error. */
int send_probe(struct iface *ifc, size_t len) {
    struct packet *p = packet_new(len);
    if (!p)
        return -1;
    if (iface_send(ifc, p) < 0) {
        ifc->dropped += p->len; // expect: use-after-free
        return -1;
    }
    ifc->sent += p->len;
    return 0;
}

int send_probe_mended(struct iface *ifc, size_t len) {
    struct packet *p = packet_new(len);
    if (!p)
        return -1;
    if (iface_send(ifc, p) < 0) {
        ifc->dropped += len;
        return -1;
    }
    ifc->sent += p->len;
    return 0;
}

/* Union string read after clear. */
void value_to_number(struct value *v) {
    if (v->kind != V_STRING)
        return;
    const char *text = v->as.str.chars;
    value_clear(v);
    long number = strtol(text, NULL, 10); // expect: use-after-free
    v->as.number = number;
    v->kind = V_NUMBER;
}

void value_to_number_mended(struct value *v) {
    if (v->kind != V_STRING)
        return;
    const char *text = v->as.str.chars;
    long number = strtol(text, NULL, 10);
    value_clear(v);
    v->as.number = number;
    v->kind = V_NUMBER;
}

/* Connection closed by protocol error. */
void serve(struct conn *c, const char *line) {
    if (conn_parse(c, line) < 0) {
        fputs("protocol error\n", stderr);
    }
    c->requests++; // expect: use-after-free
}

void serve_mended(struct conn *c, const char *line) {
    if (conn_parse(c, line) < 0) {
        fputs("protocol error\n", stderr);
        return;
    }
    c->requests++;
}
