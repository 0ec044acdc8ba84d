#include "shared.h"

/* Scope left linked on error. */
void scope_enter(struct parser *p, struct scope *s) {
    s->outer = p->scope;
    s->statements = 0;
    p->scope = s;
}

void scope_leave(struct parser *p) { p->scope = p->scope->outer; }
