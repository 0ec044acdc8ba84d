/* Each defect is followed by its mended look-alike. */
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Constructor skips a field. */
struct node { int key; struct node *left, *right; };
struct node *node_new(int key);
int node_is_leaf(const struct node *n);

struct node *node_new_mended(int key);

/* Out param only on success. */
struct conf_item { const char *key; unsigned value; };
struct conf { const struct conf_item *items; size_t count; };
int conf_get_uint(const struct conf *c, const char *key, unsigned *out);
unsigned worker_count(const struct conf *c);

unsigned worker_count_mended(const struct conf *c);

/* Heap struct member in other file. */
struct pair { long long first, second; };
void pair_show(const struct pair *p);
