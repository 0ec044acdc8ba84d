/* Each defect is followed by its mended look-alike. */
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* Capacity stored in heap vector. */
struct vec { size_t count; int *items; };
struct vec *vec_new(size_t count);
void vec_set(struct vec *v, size_t at, int value);
struct vec *vec_with_sentinel(size_t n, int sentinel);

struct vec *vec_with_sentinel_mended(size_t n, int sentinel);

/* Hex encoder overruns caller. */
void hex_encode(char *out, const unsigned char *in, size_t len);
