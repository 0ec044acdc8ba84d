#include "shared.h"

/* Fatal helper in other file. */
void give_up(const char *why)
{
    fprintf(stderr, "fatal: %s\n", why);
    exit(2);
}

/* Error code implies output. */
enum status handle_open(int id, struct handle **out) {
    if (id < 0)
        return STATUS_RANGE;
    *out = calloc(1, sizeof **out);
    if (!*out)
        return STATUS_MEMORY;
    (*out)->id = id;
    return STATUS_OK;
}
