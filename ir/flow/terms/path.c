/* Extends and merges paths. Each literal lists the paths that state it, so asking a path walks no chain. */
#include "ir/flow/terms/path.h"

#include <glib.h>

enum { ASSERTIONS_SEARCHED = 12, KNOWLEDGE_DEPTH = 4, LITERALS_KEPT_OF_LONG_PATH = 16 };

struct Assertion {
    const Path *path;
    const Assertion *older;
};

const Path *path_root(Terms *terms) {
    Path *root = ARENA_NEW(terms->arena, Path);
    root->jump = root;
    root->literal = terms->yes;
    return root;
}

static const Path *ancestor_at(const Path *path, uint32_t depth) {
    while (path->depth > depth)
        path = path->jump->depth >= depth ? path->jump : path->parent;
    return path;
}

/* The child of `ancestor` that leads to `path`. */
static const Path *first_step(const Path *ancestor, const Path *path) {
    return ancestor_at(path, ancestor->depth + 1);
}

const Path *path_common(const Path *left, const Path *right) {
    left = ancestor_at(left, right->depth);
    right = ancestor_at(right, left->depth);
    while (left != right) {
        bool can_jump = left->jump != right->jump;
        left = can_jump ? left->jump : left->parent;
        right = can_jump ? right->jump : right->parent;
    }
    return left;
}

uint32_t path_fork_time(const Path *left, const Path *right) {
    const Path *common = path_common(left, right);
    if (common == left || common == right)
        return UINT32_MAX;
    uint32_t left_id = first_step(common, left)->id;
    uint32_t right_id = first_step(common, right)->id;
    return MIN(left_id, right_id);
}

static bool states(const Path *path, const Term *literal) {
    if (!literal || literal->symbols & ~path->symbols)
        return false;
    const Assertion *assertion = literal->assertions;
    for (unsigned n = 0; assertion && n < ASSERTIONS_SEARCHED; n++, assertion = assertion->older)
        if (ancestor_at(path, assertion->path->depth) == assertion->path)
            return true;
    return false;
}

static IrTruth knows(const Path *path, const Term *condition, unsigned depth) {
    if (condition->kind == TERM_CONSTANT)
        return condition->value ? IR_ALWAYS : IR_NEVER;
    if (!(condition->symbols & path->symbols))
        return IR_SOMETIMES;
    if (condition->kind == TERM_NOT)
        return truth_not(knows(path, condition->a, depth));
    if (states(path, condition))
        return IR_ALWAYS;
    if (states(path, condition->negation))
        return IR_NEVER;
    if (condition->kind != TERM_AND || depth == 0)
        return IR_SOMETIMES;
    IrTruth first = knows(path, condition->a, depth - 1);
    return first == IR_NEVER ? IR_NEVER : truth_and(first, knows(path, condition->b, depth - 1));
}

IrTruth path_knows(const Path *path, const Term *condition) {
    return knows(path, condition, KNOWLEDGE_DEPTH);
}

/* Notes that the path holds the literal, and those of its parts that follow. */
static void state(Terms *terms, const Path *path, Term *literal, unsigned depth) {
    Assertion assertion = {path, literal->assertions};
    literal->assertions = arena_copy(terms->arena, &assertion, sizeof assertion);
    const Term *pair = term_atom(literal);
    if (pair->kind != TERM_AND || depth == 0)
        return;
    if (pair == literal) {
        state(terms, path, pair->a, depth - 1);
        state(terms, path, pair->b, depth - 1);
    } else if (knows(path, pair->a, 1) == IR_ALWAYS) {
        state(terms, path, term_not(terms, pair->b), depth - 1);
    } else if (knows(path, pair->b, 1) == IR_ALWAYS) {
        state(terms, path, term_not(terms, pair->a), depth - 1);
    }
}

/* Two jumps of equal length make one, as the digits of a skew-binary number do. */
static const Path *add_literal(Terms *terms, const Path *parent, Term *literal, bool is_merged) {
    const Path *far = parent->jump;
    bool spans_match = parent->depth - far->depth == far->depth - far->jump->depth;
    Path node = {.parent = parent,
                 .jump = spans_match ? far->jump : parent,
                 .literal = literal,
                 .depth = parent->depth + 1,
                 .id = terms->count++,
                 .is_merged = is_merged,
                 .symbols = parent->symbols | literal->symbols};
    const Path *path = arena_copy(terms->arena, &node, sizeof node);
    state(terms, path, literal, 2 * KNOWLEDGE_DEPTH);
    return path;
}

const Path *path_extend(Terms *terms, const Path *path, Term *condition) {
    IrTruth known = path_knows(path, condition);
    if (known != IR_SOMETIMES)
        return known == IR_ALWAYS ? path : NULL;
    return add_literal(terms, path, condition, false);
}

/* A conjunction that would be cut off for its depth is not built, or a loop with many exits would take
 * quadratic time. */
static Term *condition_below(Terms *terms, const Path *path, const Path *ancestor) {
    Term *condition = terms->yes;
    if (path->depth - ancestor->depth > TERM_MAX_DEPTH) {
        condition = term_forget(terms, path->literal);
        path = ancestor_at(path, ancestor->depth + LITERALS_KEPT_OF_LONG_PATH);
    }
    for (; path != ancestor; path = path->parent)
        condition = term_and(terms, path->literal, condition);
    return condition;
}

Term *path_relative(Terms *terms, const Path *earlier, const Path *now) {
    const Path *common = path_common(earlier, now);
    if (common != earlier && path_knows(now, first_step(common, earlier)->literal) == IR_NEVER)
        return terms->no;
    return condition_below(terms, earlier, common);
}

const Path *path_merge(Terms *terms, const Path *left, const Path *right, Term **gate) {
    const Path *common = path_common(left, right);
    if (common == left || common == right) {
        *gate = common == right ? condition_below(terms, left, common)
                                : term_not(terms, condition_below(terms, right, common));
        return common;
    }
    const Path *left_fork = first_step(common, left);
    const Path *right_fork = first_step(common, right);
    Term *either;
    if (left_fork->literal->negation == right_fork->literal) {
        *gate = left_fork->literal;
        either = term_choice(terms, *gate, condition_below(terms, left, left_fork),
                             condition_below(terms, right, right_fork));
    } else {
        Term *on_left = condition_below(terms, left, common);
        Term *on_right = condition_below(terms, right, common);
        *gate = on_left->weight <= on_right->weight ? on_left : term_not(terms, on_right);
        either = term_or(terms, on_left, on_right);
    }
    return either == terms->yes ? common : add_literal(terms, common, either, true);
}

int path_compare(const Path *left, const Path *right) {
    const Path *common = path_common(left, right);
    uint32_t left_id = left == common ? 0 : first_step(common, left)->id;
    uint32_t right_id = right == common ? 0 : first_step(common, right)->id;
    return (left_id > right_id) - (left_id < right_id);
}

Term *path_restrict(const Path *path, Term *term) {
    while (term_is(term, TERM_CHOICE)) {
        IrTruth known = path_knows(path, term->a);
        if (known == IR_SOMETIMES)
            break;
        term = known == IR_ALWAYS ? term->b : term->c;
    }
    return term;
}

static Term *simplify(Terms *terms, const Path *path, Term *condition, unsigned depth) {
    IrTruth known = knows(path, condition, 0);
    if (known != IR_SOMETIMES)
        return known == IR_ALWAYS ? terms->yes : terms->no;
    if (condition->kind == TERM_NOT)
        return term_not(terms, simplify(terms, path, condition->a, depth));
    if (condition->kind != TERM_AND || depth == 0)
        return condition;
    return term_and(terms, simplify(terms, path, condition->a, depth - 1),
                    simplify(terms, path, condition->b, depth - 1));
}

Term *path_simplify(Terms *terms, const Path *path, Term *condition) {
    return path->depth == 0 ? condition : simplify(terms, path, condition, KNOWLEDGE_DEPTH);
}

static void collect_cases(Terms *terms, const Path *path, Term *term, Term *guard, Cases *cases) {
    if (guard == terms->no)
        return;
    term = path_restrict(path, term);
    if (term_is(term, TERM_CHOICE)) {
        collect_cases(terms, path, term->b, term_and(terms, guard, term->a), cases);
        collect_cases(terms, path, term->c, term_and(terms, guard, term_not(terms, term->a)), cases);
        return;
    }
    for (unsigned n = 0; n < cases->count; n++)
        if (cases->items[n].leaf == term) {
            cases->items[n].guard = term_or(terms, cases->items[n].guard, guard);
            return;
        }
    if (cases->count < G_N_ELEMENTS(cases->items))
        cases->items[cases->count++] = (Case){guard, term};
}

void path_cases(Terms *terms, const Path *path, Term *term, Cases *cases) {
    cases->count = 0;
    collect_cases(terms, path, term, terms->yes, cases);
}
