/* Each defect is followed by its mended look-alike. */
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* Count passed as bytes. */
void *xmalloc(size_t size);
