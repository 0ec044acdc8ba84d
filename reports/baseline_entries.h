/* The inside of a baseline, for its pairing and its file. */
#pragma once

#include "reports/baseline.h"

typedef enum { FIELD_PATH, FIELD_FUNCTION, FIELD_CHECK, FIELD_CODE, FIELD_CONTEXT, FIELD_COUNT } Field;

typedef struct {
    char *fields[FIELD_COUNT];
} Entry;

struct Baseline {
    GArray *entries; /* Of Entry, sorted. It owns their fields. */
};

void baseline_sort(Baseline *baseline);
