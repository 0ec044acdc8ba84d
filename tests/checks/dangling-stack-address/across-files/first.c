#include "shared.h"

/* Scope left linked on error. */
int parse_block(struct parser *p, const char *src) {
    struct scope block;
    scope_enter(p, &block);
    for (; *src != '}'; src++) {
        if (*src == '\0') {
            return -1; // expect: dangling-stack-address
        }
        block.statements += *src == ';';
    }
    scope_leave(p);
    return block.statements > 0;
}

int parse_block_mended(struct parser *p, const char *src) {
    struct scope block;
    scope_enter(p, &block);
    for (; *src != '}'; src++) {
        if (*src == '\0') {
            scope_leave(p);
            return -1;
        }
        block.statements += *src == ';';
    }
    scope_leave(p);
    return block.statements > 0;
}
