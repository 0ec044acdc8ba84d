#include "shared.h"

/* Codec lookup null for one kind. */
static const struct codec fast = { 8, 255 };
static const struct codec dense = { 18, 4096 };

const struct codec *codec_get(enum codec_kind kind) {
    switch (kind) {
    case CODEC_FAST: return &fast;
    case CODEC_DENSE: return &dense;
    default: return NULL;
    }
}

/* Field cleared by detach. */
static void link_detach(struct link *l) {
    if (l->peer)
        l->peer->links--;
    l->peer = NULL;
    l->seq = 0;
}

void conn_reset(struct conn *c) {
    c->state = 0;
    link_detach(&c->link);
}

/* Global logger after shutdown. */
static struct logger *current;

void log_attach(struct logger *log) { current = log; }
void log_detach(void) { current = NULL; }

void log_event(int code) {
    current->count++;
    current->last = code;
}

static struct logger *current_mended;

void log_attach_mended(struct logger *log) { current_mended = log; }
void log_detach_mended(void) { current_mended = NULL; }

void log_event_mended(int code) {
    current_mended->count++;
    current_mended->last = code;
}

/* Global set before sink elsewhere. */
extern unsigned char *shared_frame;
void consume_frame(void) {
    unsigned char *frame = shared_frame;
    printf("%02x\n", frame[0]);
}

extern unsigned char *shared_frame_mended;
void consume_frame_mended(void) {
    unsigned char *frame = shared_frame_mended;
    printf("%02x\n", frame[0]);
}

/* Struct by value over three files. */
void relay(struct parcel p) { deliver(p); }
