#include "shared.h"

/* Constructor skips a field. */
struct node *node_new(int key) {
    struct node *n = malloc(sizeof *n);
    if (!n)
        return NULL;
    n->key = key;
    n->left = NULL;
    return n;
}

int node_is_leaf(const struct node *n) {
    if (n->left || n->right)
        return 0;
    return 1;
}

struct node *node_new_mended(int key) {
    struct node *n = malloc(sizeof *n);
    if (!n)
        return NULL;
    n->key = key;
    n->left = NULL;
    n->right = NULL;
    return n;
}

/* Out param only on success. */
int conf_get_uint(const struct conf *c, const char *key, unsigned *out) {
    for (size_t i = 0; i < c->count; i++) {
        if (strcmp(c->items[i].key, key) == 0) {
            *out = c->items[i].value;
            return 0;
        }
    }
    return -1;
}

/* Heap struct member in other file. */
void pair_show(const struct pair *p) {
    if (p->first < p->second)
        puts("ascending");
}
