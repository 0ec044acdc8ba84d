/* A search that many callers trust, and few test, is known not to fail for them. */
extern int kinds[4], weights[4];

static int trusted_slot(int kind) {
    for (int slot = 0; slot < 4; slot++)
        if (kinds[slot] == kind)
            return slot;
    return -1;
}

int weight(int kind) {
    return weights[trusted_slot(kind)];
}

void set_weight(int kind, int value) {
    weights[trusted_slot(kind)] = value;
}

void clear_weight(int kind) {
    weights[trusted_slot(kind)] = 0;
}

static int doubted_slot(int kind) {
    for (int slot = 0; slot < 4; slot++)
        if (kinds[slot] == kind)
            return slot;
    return -1;
}

int has_kind(int kind) {
    return doubted_slot(kind) >= 0;
}

int doubted_weight(int kind) {
    return weights[doubted_slot(kind)]; // expect: out-of-bounds
}

static void mark(unsigned *set, int slot) {
    *set |= 1U << slot;
}

void one_value_is_one_finding(int kind, int is_first, unsigned *first, unsigned *second) {
    int slot = doubted_slot(kind);
    if (is_first)
        mark(first, slot); // expect: invalid-shift
    else
        mark(second, slot);
}
