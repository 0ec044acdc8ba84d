/* Each defect is followed by its mended look-alike. */
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Global title borrowed across set. */
const char *title_get(void);
int title_set(const char *name);
int rename_window(const char *name);

const char *title_get_mended(void);
int title_set_mended(const char *name);
int rename_window_mended(const char *name);

/* Send consumes packet on error. */
struct packet { struct packet *next; size_t len; };
struct iface { struct packet *queue; size_t mtu, sent, dropped; };
struct packet *packet_new(size_t len);
int iface_send(struct iface *ifc, struct packet *p);
int send_probe(struct iface *ifc, size_t len);

int send_probe_mended(struct iface *ifc, size_t len);

/* Union string read after clear. */
struct value {
    enum { V_NIL, V_NUMBER, V_STRING } kind;
    union { long number; struct { char *chars; size_t len; } str; } as;
};
void value_clear(struct value *v);
void value_to_number(struct value *v);

void value_to_number_mended(struct value *v);

/* Connection closed by protocol error. */
struct conn { unsigned long requests; int verb; };
int conn_parse(struct conn *c, const char *line);
