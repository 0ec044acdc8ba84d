#include "shared.h"

/* Constructor skips a field. */
int single_node_is_leaf(int key) {
    struct node *n = node_new(key);
    if (!n)
        return -1;
    int leaf = node_is_leaf(n); // expect: uninitialized-read
    free(n);
    return leaf;
}

int single_node_is_leaf_mended(int key) {
    struct node *n = node_new_mended(key);
    if (!n)
        return -1;
    int leaf = node_is_leaf(n);
    free(n);
    return leaf;
}

/* Out param only on success. */
unsigned worker_count(const struct conf *c) {
    unsigned workers;
    conf_get_uint(c, "workers", &workers);
    return workers > 64 ? 64 : workers; // expect: uninitialized-read
}

unsigned worker_count_mended(const struct conf *c) {
    unsigned workers;
    if (conf_get_uint(c, "workers", &workers) != 0)
        return 1;
    return workers > 64 ? 64 : workers;
}

/* Heap struct member in other file. */
void make_and_show(void) {
    struct pair *p = malloc(sizeof *p);
    if (!p)
        return;
    p->first = 1;
    pair_show(p); // expect: uninitialized-read
    free(p);
}

void make_and_show_mended(void) {
    struct pair *p = malloc(sizeof *p);
    if (!p)
        return;
    p->first = 1;
    p->second = 2;
    pair_show(p);
    free(p);
}
