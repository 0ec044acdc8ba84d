/* Each defect is followed by its mended look-alike. */
#include <stddef.h>
#include <stdio.h>

/* Codec lookup null for one kind. */
enum codec_kind { CODEC_STORED, CODEC_FAST, CODEC_DENSE };
struct codec { size_t header, block; };
const struct codec *codec_get(enum codec_kind kind);
size_t compressed_bound(size_t len, int level);

size_t compressed_bound_mended(size_t len, int level);

/* Field cleared by detach. */
struct peer { unsigned links; int last_error; };
struct link { struct peer *peer; unsigned seq; };
struct conn { int state; struct link link; };
void conn_reset(struct conn *c);
void conn_fail(struct conn *c, int code);

void conn_fail_mended(struct conn *c, int code);

/* Global logger after shutdown. */
struct logger { unsigned count; int last; };
void log_attach(struct logger *log);
void log_detach(void);
void log_event(int code);
int service_stop(struct logger *log, int graceful);

void log_attach_mended(struct logger *log);
void log_detach_mended(void);
void log_event_mended(int code);
int service_stop_mended(struct logger *log, int graceful);

/* Struct by value over three files. */
struct parcel { int weight; const char *label; };
void relay(struct parcel p);
void deliver(struct parcel p);
