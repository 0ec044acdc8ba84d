/* Each defect is followed by its mended look-alike. */
#include <stdlib.h>

/* Negative field length to allocator. */
int tlv_length(const unsigned char *field);
