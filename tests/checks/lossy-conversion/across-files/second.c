#include "shared.h"

/* Negative field length to allocator. */
int tlv_length(const unsigned char *field) {
    if (field[1] < 0x80)
        return field[1];
    if (field[1] == 0x81)
        return field[2];
    return -1;
}
