/* The branches that a witness tells. */
#pragma once

#include "checks/check.h"

enum { MAX_TURNS = 5 };

/* A branch, and the way that the run takes there. */
typedef struct {
    const Branch *branch;
    uint32_t successor;
    bool is_about_number; /* It tests one that the defect is computed from. */
} Turn;

typedef struct {
    Turn items[MAX_TURNS]; /* The last one first. */
    unsigned count;
} Turns;

/* turns.c: the few that matter in the run that was last confirmed, for a finding at `site`. */
Turns witness_turns(const CheckContext *cx, const Evidence *evidence, const Site *site);

/* Whether that run goes along the path. */
bool witness_takes(Flow *flow, const Evidence *evidence, const Path *path);

/* In one pass through the function. Nothing comes before NULL. */
bool witness_comes_before(const CheckContext *cx, const Site *first, const Site *second);

bool witness_shares_loop(const CheckContext *cx, const Site *first, const Site *second);
