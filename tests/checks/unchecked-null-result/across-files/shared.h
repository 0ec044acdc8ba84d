/* Each defect is followed by its mended look-alike. */
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* Try alloc mistaken for xalloc. */
void *mem_try(size_t size);
void *mem_must(size_t size);

void *mem_try_mended(size_t size);
void *mem_must_mended(size_t size);
