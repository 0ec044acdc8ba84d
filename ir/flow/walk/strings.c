/* The lengths of strings, found along an object's versions as loads are. Lengths are in bytes, also for wide
 * text. */
#include "ir/flow/terms/linear.h"
#include "ir/flow/walk/memory.h"

#include <string.h>

enum { MAX_DEPTH = 64, LONGEST_WIDE_LITERAL = 4096, MAX_PREFIX = 8, LONGEST_UNKNOWN = 1 << 30 };

typedef struct {
    Flow *flow;
    Object *object;
    Term *offset;
    int64_t limit; /* The end of the array or the object. */
    unsigned character, depth;
    bool is_member; /* Of a struct, which is read as a whole with its terminators. */
} Scan;

static Term *length_in(Scan scan, Term *contents);

static Scan scan_at(Flow *flow, const Object *object, Term *pointer, unsigned character) {
    Scan scan = {flow,
                 object->storage,
                 term_displacement(flow->terms, pointer),
                 extent_of(flow->terms, pointer, NULL).high,
                 character,
                 .is_member = pointer->kind == TERM_OFFSET && pointer->c};
    if (term_is_constant(scan.object->size))
        scan.limit = MIN(scan.limit, term_signed(scan.object->size));
    return scan;
}

static Term *at_most(const Scan *scan, Term *limit) {
    Terms *terms = scan->flow->terms;
    int64_t start = scan->offset ? MAX(scan->offset->range.signed_min, 0) : 0;
    int64_t longest = scan->limit > start ? MIN(scan->limit - start - 1, LONGEST_UNKNOWN) : LONGEST_UNKNOWN;
    return term_between(terms, terms->zero, limit ? limit : term_number(terms, longest), 0, NULL);
}

static Term *unterminated(const Scan *scan, Term *known_characters, const Site *site) {
    Term shape = {
        .kind = TERM_UNDEFINED, .bits = TERM_POINTER_BITS, .value = UNDEFINED_UNTERMINATED, .site = site};
    shape.a = term_plain(known_characters);
    return term_node(scan->flow->terms, &shape);
}

static Term *known_characters(const Scan *scan, const Term *undefined) {
    return undefined->a ? undefined->a : scan->flow->terms->zero;
}

static Term *constant_wide_length(const Scan *scan) {
    Terms *terms = scan->flow->terms;
    for (int64_t at = 0; at < LONGEST_WIDE_LITERAL; at += scan->character) {
        Term *offset = term_number(terms, term_signed(scan->offset) + at);
        Term *character = global_load(scan->flow, scan->object, offset,
                                      (Cell){.size = scan->character, .bits = 8 * scan->character});
        if (!term_is_constant(character) || character->value == 0)
            return term_is_constant(character) ? term_number(terms, at) : NULL;
    }
    return NULL;
}

/* Whoever starts the program chooses these strings. */
static bool is_command_argument(const Flow *flow, Term *pointer) {
    if (pointer->kind != TERM_ENTRY)
        return false;
    const Term *holder = term_probable(term_base(pointer->a));
    if (holder->kind == TERM_OBJECT && holder->object->global)
        return strcmp(holder->object->global->symbol->name, "optarg") == 0;
    return holder->kind == TERM_INPUT && holder->value == 1 && holder != pointer->a && flow_is_main(flow);
}

static Term *initial_length(const Scan *scan) {
    Terms *terms = scan->flow->terms;
    if (scan->object->global && term_is_constant(scan->offset)) {
        const char *text = global_text(scan->flow, scan->object, term_signed(scan->offset));
        Term *wide = text && scan->character > 1 ? constant_wide_length(scan) : NULL;
        if (wide || (text && scan->character == 1))
            return wide ? wide : term_number(terms, (int64_t)strlen(text));
    }
    Term shape = {.kind = TERM_LENGTH, .bits = TERM_POINTER_BITS, .value = scan->character};
    shape.a = term_offset(terms, scan->object->term, scan->offset);
    Term *length = term_node(terms, &shape);
    if (term_equals(scan->offset, 0) && is_command_argument(scan->flow, scan->object->term))
        length->marks |= MARK_BOUNDED;
    return term_apply(terms, IR_MUL, length, term_number(terms, scan->character));
}

/* The length of `count` characters and then a string of length `rest`. */
static Term *prefixed(const Scan *scan, Term *count, Term *rest, const Site *site) {
    Terms *terms = scan->flow->terms;
    if (rest->kind == TERM_CHOICE)
        return term_choice(terms, rest->a, prefixed(scan, count, rest->b, site),
                           prefixed(scan, count, rest->c, site));
    if (rest->kind == TERM_UNDEFINED)
        return unterminated(scan, term_apply(terms, IR_ADD, count, known_characters(scan, rest)), site);
    return term_apply(terms, IR_ADD, count, rest);
}

/* What follows the write. Where its end is not known, that is whatever the whole buffer held before. */
static Term *length_after(Scan scan, Term *contents) {
    Terms *terms = scan.flow->terms;
    const Write *write = contents->write;
    Term *end = term_apply(terms, IR_ADD, write->offset, write->size);
    if (end == scan.object->size || (term_is_constant(end) && term_signed(end) >= scan.limit))
        return unterminated(&scan, NULL, write->site);
    if (term_is_constant(end)) {
        scan.offset = end;
        return length_in(scan, contents->a);
    }
    Term *before = length_in(scan, contents->a);
    if (before->kind != TERM_UNDEFINED)
        return at_most(&scan, NULL);
    int64_t gap;
    bool appends = before->a &&
                   linear_distance(term_apply(terms, IR_ADD, scan.offset, before->a), write->offset, &gap) &&
                   gap == 0;
    if (before->value == UNDEFINED_UNWRITTEN)
        return before;
    return appends ? unterminated(&scan, NULL, write->site) : at_most(&scan, NULL);
}

static IrTruth is_less(const Scan *scan, Term *left, Term *right) {
    return linear_decide(term_compare(scan->flow->terms, IR_SLT, left, right));
}

/* What a write puts at its start: so many characters, and then perhaps a terminator. */
typedef struct {
    Term *count;       /* NULL if unknown. */
    bool is_solid;     /* None of the write's bytes is a terminator. */
    bool is_unbounded; /* Its bytes are text, and any terminator among them is luck. */
} Piece;

/* Whether a copy of a text of unknown length is meant to take only the start of it. */
static bool cuts_text(const Scan *source, const Write *write) {
    const Object *object = source->object;
    Terms *terms = source->flow->terms;
    bool is_whole_array =
        extent_of(terms, write->source, NULL).high != INT64_MAX || object->size == write->size;
    if (write->value || is_whole_array)
        return false;
    /* Who copies so many bytes of what the program has made knows how long that is. */
    if (term_is_constant(write->size))
        return object->kind == OBJECT_SYMBOLIC ? object_is_interface(object) : object->kind != OBJECT_GLOBAL;
    int64_t spare;
    Term *end = term_apply(terms, IR_ADD, write->offset, write->size);
    return write->object->size && linear_distance(write->object->size, end, &spare) && spare > 0;
}

/* Whether the size is a position that a search has found in a text of that length. */
static bool ends_inside(const Scan *scan, Term *size, Term *length) {
    Linear linear = linear_of(size);
    const Term *position = linear.count == 1 && linear.parts[0].factor == 1 ? linear.parts[0].atom : NULL;
    if (!term_is(position, TERM_UNKNOWN) || !position->b || position->bits != length->bits)
        return false;
    Terms *terms = scan->flow->terms;
    return is_less(scan, length,
                   term_apply(terms, IR_ADD, position->b, term_number(terms, linear.constant))) == IR_NEVER;
}

static Piece piece_of_copy(const Scan *scan, const Write *write) {
    Scan source = scan_at(scan->flow, flow_object(scan->flow, write->source), write->source, scan->character);
    source.depth = scan->depth;
    Term *length = length_in(source, write->source_contents);
    if (length->traits & TERM_HAS_UNDEFINED) {
        bool is_raw = length->kind == TERM_UNDEFINED && length->value == UNDEFINED_UNTERMINATED;
        return (Piece){.is_unbounded = is_raw && !write->value};
    }
    IrTruth fits = is_less(scan, length, write->size);
    if (fits == IR_SOMETIMES && !ends_inside(scan, write->size, length))
        return (Piece){.is_unbounded = cuts_text(&source, write)};
    return fits == IR_ALWAYS ? (Piece){.count = length} : (Piece){.is_solid = true};
}

static Piece piece_of_value(const Scan *scan, const Write *write) {
    Terms *terms = scan->flow->terms;
    if (!term_is_constant(write->value))
        return (Piece){0};
    if (write->value->value == 0)
        return (Piece){.count = terms->zero};
    if (write->kind == WRITE_FILL)
        return (Piece){.is_solid = (write->value->value & UINT8_MAX) != 0};
    return (Piece){.is_solid = write->size->value == scan->character};
}

static Piece piece_of(const Scan *scan, const Write *write) {
    switch (write->kind) {
    case WRITE_VALUE:
    case WRITE_FILL: return piece_of_value(scan, write);
    case WRITE_COPY: return piece_of_copy(scan, write);
    case WRITE_TEXT: return (Piece){.count = write->value};
    case WRITE_SOLID: return (Piece){.is_solid = true};
    case WRITE_RAW: return (Piece){.is_unbounded = true};
    default: return (Piece){0};
    }
}

static Term *without_terminator(const Scan *scan, Term *rest, const Site *site) {
    if (rest->kind == TERM_CHOICE)
        return term_choice(scan->flow->terms, rest->a, without_terminator(scan, rest->b, site),
                           without_terminator(scan, rest->c, site));
    return rest->kind == TERM_UNDEFINED ? unterminated(scan, NULL, site) : at_most(scan, NULL);
}

/* A record that is read as a whole has its fields' terminators in it. */
static bool is_in_record(const Scan *scan, const Write *write, const Term *skipped) {
    if (scan->is_member && write->extent.high > scan->limit && term_is_constant(write->size))
        return true;
    return !term_equals(skipped, 0) &&
           (write->kind != WRITE_RAW || scan->is_member || skipped->value > MAX_PREFIX);
}

/* The length from `skipped` bytes into the write. */
static Term *length_inside(const Scan *scan, Term *contents, Piece piece, Term *skipped) {
    Terms *terms = scan->flow->terms;
    const Write *write = contents->write;
    if (piece.count && term_equals(piece.count, 0) && write->kind == WRITE_FILL)
        return terms->zero;
    if (piece.count && is_less(scan, piece.count, skipped) == IR_NEVER)
        return term_apply(terms, IR_SUB, piece.count, skipped);
    if (piece.is_solid)
        return prefixed(scan, term_apply(terms, IR_SUB, write->size, skipped), length_after(*scan, contents),
                        write->site);
    if (piece.is_unbounded && !is_in_record(scan, write, skipped))
        return without_terminator(scan, length_after(*scan, contents), write->site);
    return at_most(scan, NULL);
}

/* The write starts `gap` bytes into a string whose length was `before`. */
static Term *length_before(const Scan *scan, Term *contents, Piece piece, Term *gap, Term *before) {
    Terms *terms = scan->flow->terms;
    if (before->kind == TERM_CHOICE && linear_decide(term_compare(terms, IR_EQ, before, gap)) != IR_ALWAYS)
        return term_choice(terms, before->a, length_before(scan, contents, piece, gap, before->b),
                           length_before(scan, contents, piece, gap, before->c));
    bool is_open = before->kind == TERM_UNDEFINED;
    IrTruth ends_early = is_less(scan, is_open ? known_characters(scan, before) : before, gap);
    if (ends_early == IR_NEVER)
        return prefixed(scan, gap, length_inside(scan, contents, piece, terms->zero), contents->write->site);
    if (ends_early == IR_ALWAYS && !is_open)
        return before;
    if (piece.count)
        return at_most(scan, term_apply(terms, IR_ADD, gap, piece.count));
    return is_open && (piece.is_solid || piece.is_unbounded) ? before : at_most(scan, NULL);
}

/* The string starts where the write has ended. Copied bytes are not followed by a terminator. */
static Term *length_behind(const Scan *scan, Term *contents) {
    const Write *write = contents->write;
    if (contents->a && contents->a->kind == TERM_WRITE && contents->a->write->kind == WRITE_UNDEFINED &&
        write->kind == WRITE_COPY)
        return unterminated(scan, NULL, write->site);
    return at_most(scan, NULL);
}

static Term *length_through(const Scan *scan, Term *contents) {
    Terms *terms = scan->flow->terms;
    const Write *write = contents->write;
    if (write->kind == WRITE_UNDEFINED)
        return term_undefined(terms, TERM_POINTER_BITS, write->site);
    if (write->kind == WRITE_BLURRED) {
        Term *before = length_in(*scan, contents->a);
        return before->traits & TERM_HAS_UNDEFINED ? at_most(scan, NULL) : term_stale(terms, before);
    }
    if (!write->size)
        return at_most(scan, NULL);
    int64_t skipped;
    if (linear_distance(scan->offset, term_apply(terms, IR_ADD, write->offset, write->size), &skipped) &&
        skipped >= 0)
        return length_behind(scan, contents);
    Piece piece = piece_of(scan, write);
    if (linear_distance(scan->offset, write->offset, &skipped) && skipped >= 0)
        return length_inside(scan, contents, piece, term_number(terms, skipped));
    if (!term_is_constant(scan->offset))
        return at_most(scan, NULL);
    Term *gap = term_apply(terms, IR_SUB, write->offset, scan->offset);
    return length_before(scan, contents, piece, gap, length_in(*scan, contents->a));
}

static bool is_elsewhere(const Scan *scan, const Write *write) {
    return write->extent.high <= scan->offset->range.signed_min || write->extent.low >= scan->limit;
}

static Term *length_in(Scan scan, Term *contents) {
    Flow *flow = scan.flow;
    while (term_is(contents, TERM_WRITE) && is_elsewhere(&scan, contents->write) && --flow->fuel > 0)
        contents = contents->a;
    if (!contents)
        return initial_length(&scan);
    TableKey key = {contents, scan.offset, (uint64_t)scan.limit << 16 | scan.character << 8};
    Term *length = table_get(&flow->memos[MEMO_LENGTHS], key);
    if (length)
        return length;
    flow->fuel -= 8;
    if (++scan.depth > MAX_DEPTH || flow->fuel < 0)
        return at_most(&scan, NULL);
    if (contents->kind == TERM_CHOICE)
        length =
            term_choice(flow->terms, contents->a, length_in(scan, contents->b), length_in(scan, contents->c));
    else
        length = length_through(&scan, contents);
    return table_put(&flow->memos[MEMO_LENGTHS], key, length);
}

static Term *length_at(Flow *flow, const State *state, const Target *target, unsigned character) {
    Scan scan = scan_at(flow, target->object, target->pointer, character);
    Term *length = length_in(scan, path_restrict(state->path, flow_slot(state, scan.object, SLOT_CONTENTS)));
    bool has_no_room = term_equals(scan.object->size, 1) && !(length->traits & TERM_HAS_UNDEFINED);
    return has_no_room ? flow->terms->zero : length;
}

Term *string_length(Flow *flow, const State *state, Term *pointer, unsigned character) {
    Targets targets;
    targets_of(flow, state, pointer, &targets);
    Term *length = NULL;
    for (unsigned n = targets.count; n-- > 0;) {
        Term *here = length_at(flow, state, &targets.items[n], character);
        length = length ? term_choice(flow->terms, targets.items[n].guard, here, length) : here;
    }
    return length ? path_restrict(state->path, length) : at_most(&(Scan){.flow = flow}, NULL);
}

Term *string_length_or_unknown(Flow *flow, const State *state, Term *pointer, unsigned character) {
    Term *length = string_length(flow, state, pointer, character);
    if (!(length->traits & TERM_HAS_UNDEFINED))
        return length;
    TableKey key = {.first = length};
    Term *unknown = table_get(&flow->memos[MEMO_LENGTHS], key);
    return unknown ? unknown
                   : table_put(&flow->memos[MEMO_LENGTHS], key, at_most(&(Scan){.flow = flow}, NULL));
}
