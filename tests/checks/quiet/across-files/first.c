#include "shared.h"

/* give_up() has no noreturn attribute, but its body in the other file always exits. */

void give_up(const char *why);

struct histogram { size_t buckets; unsigned long samples; };

struct histogram *histogram_new(size_t buckets)
{
    struct histogram *h = malloc(sizeof *h);
    if (!h)
        give_up("no memory for the histogram");
    h->buckets = buckets;
    h->samples = 0;
    return h;
}

/* Error code implies output. */
struct handle *open_or_null(int id) {
    struct handle *h;
    enum status s = handle_open(id, &h);
    if (s != STATUS_OK)
        return NULL;
    h->uses++;
    return h;
}
