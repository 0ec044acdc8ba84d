#include "shared.h"

/* Codec lookup null for one kind. */
size_t compressed_bound(size_t len, int level) {
    enum codec_kind kind = CODEC_FAST;
    if (level > 5)
        kind = CODEC_DENSE;
    else if (level == 0)
        kind = CODEC_STORED;
    const struct codec *c = codec_get(kind);
    return len + len / c->block + c->header; // expect: null-dereference
}

size_t compressed_bound_mended(size_t len, int level) {
    enum codec_kind kind = CODEC_FAST;
    if (level > 5)
        kind = CODEC_DENSE;
    else if (level == 0)
        return len;
    const struct codec *c = codec_get(kind);
    return len + len / c->block + c->header;
}

/* Field cleared by detach. */
void conn_fail(struct conn *c, int code) {
    if (!c->link.peer)
        return;
    conn_reset(c);
    c->link.peer->last_error = code; // expect: null-dereference
}

void conn_fail_mended(struct conn *c, int code) {
    if (!c->link.peer)
        return;
    c->link.peer->last_error = code;
    conn_reset(c);
}

/* Global logger after shutdown. */
int service_stop(struct logger *log, int graceful) {
    log_attach(log);
    log_event(1);
    if (!graceful)
        log_detach();
    log_event(2); // expect: null-dereference
    log_detach();
    return 0;
}

int service_stop_mended(struct logger *log, int graceful) {
    log_attach_mended(log);
    log_event_mended(1);
    if (!graceful)
        log_detach_mended();
    if (graceful)
        log_event_mended(2);
    log_detach_mended();
    return 0;
}

/* Global set before sink elsewhere. */
unsigned char *shared_frame;
void consume_frame(void);

void publish(void) {
    static unsigned char frame[4] = { 1, 2, 3, 4 };
    frame[0]++;
    shared_frame = NULL;
    consume_frame(); // expect: null-dereference
}

unsigned char *shared_frame_mended;
void consume_frame_mended(void);

void publish_mended(void) {
    static unsigned char frame[4] = { 1, 2, 3, 4 };
    frame[0]++;
    shared_frame_mended = frame;
    consume_frame_mended();
}

/* Struct by value over three files. */
void start(void) {
    struct parcel p;
    p.weight = 3;
    p.label = NULL;
    relay(p); // expect: null-dereference
}

void start_mended(void) {
    struct parcel p;
    p.weight = 3;
    p.label = "fragile";
    relay(p);
}
