/* Each defect is followed by its mended look-alike. */
#include <stdlib.h>
#include <wchar.h>

/* Init failure then destructor. */
struct table { unsigned *stats; void **slots; };
int table_init(struct table *t, size_t slots);
void table_destroy(struct table *t);
struct table *table_create(size_t slots);

int table_init_mended(struct table *t, size_t slots);
struct table *table_create_mended(size_t slots);
