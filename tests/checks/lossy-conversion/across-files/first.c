#include "shared.h"

/* Negative field length to allocator. */
void *tlv_buffer(const unsigned char *field) {
    int len = tlv_length(field);
    if (len == 0)
        return NULL;
    void *buf = calloc(len, 1); // expect: lossy-conversion
    if (!buf)
        abort();
    return buf;
}

void *tlv_buffer_mended(const unsigned char *field) {
    int len = tlv_length(field);
    if (len <= 0)
        return NULL;
    void *buf = calloc(len, 1);
    if (!buf)
        abort();
    return buf;
}
