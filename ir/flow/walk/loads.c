/* Forwards stores to loads, along one object's versions. */
#include "ir/flow/terms/linear.h"
#include "ir/flow/walk/memory.h"

enum { STEPS_WITHOUT_FUEL = 24, MAX_HOLDS_SEARCHED = 48 };

typedef struct {
    Flow *flow;
    Object *object;
    Term *offset;
    Extent extent;
    Cell cell;
    bool *is_unresolved;
} Load;

static Term *load_from(const Load *load, Term *contents);

static TableKey key_of(const Load *load, const Term *contents) {
    return (TableKey){contents, load->offset, load->cell.size | load->cell.bits << 8};
}

static Term *unknown_value(const Load *load) {
    return term_unknown(load->flow->terms, load->cell.bits,
                        TERM_ON_LOSS | (load->cell.is_pointer ? TERM_IS_POINTER : 0), NULL);
}

/* The value may be any of those that were stored, so a pointer among them is no longer followed. */
static Term *unresolved(const Load *load) {
    *load->is_unresolved = true;
    return unknown_value(load);
}

static Term *initial_value(const Load *load) {
    Flow *flow = load->flow;
    Object *object = load->object;
    if (object->variable) /* A jump has passed its declaration. */
        return term_undefined(flow->terms, load->cell.bits, NULL);
    Term *value = object->global ? global_load(flow, object, load->offset, load->cell) : NULL;
    if (value)
        return value;
    Term shape = {.kind = TERM_ENTRY, .bits = load->cell.bits, .value = load->cell.size};
    shape.a = term_offset(flow->terms, object->term, load->offset);
    if (shape.a->depth >= TERM_MAX_DEPTH || (shape.a->kind != TERM_OFFSET && shape.a != object->term))
        return unknown_value(load);
    if (!object_is_interface(object)) {
        shape.kind = TERM_FUNCTION;
        shape.op = FUNCTION_LOAD;
        shape.traits = TERM_ON_UNKNOWN;
    }
    value = term_node(flow->terms, &shape);
    value->traits |= load->cell.is_pointer ? TERM_IS_POINTER : 0;
    if (load->cell.size == 1) /* Wherever a cursor has got to, the text there can be any. */
        value->traits &= ~(unsigned)TERM_ON_LOSS;
    *load->is_unresolved |= !term_is_constant(load->offset);
    return object->starts_stale ? term_stale(flow->terms, value) : value;
}

static Term *part_of_value(const Load *load, const Write *write, int64_t distance) {
    Terms *terms = load->flow->terms;
    if (write->size->value == load->cell.size)
        return term_resize(terms, write->value, load->cell.bits, false);
    if (load->flow->func->module->target.is_big_endian || write->size->value > 8)
        return unknown_value(load);
    if (write->value->kind == TERM_UNDEFINED)
        return term_undefined(terms, load->cell.bits, write->value->site);
    Term *shifted = term_apply(terms, IR_LSHR, write->value, term_number(terms, 8 * distance));
    return term_resize(terms, shifted, load->cell.bits, false);
}

static Term *part_of_fill(const Load *load, const Write *write) {
    if (!term_is_constant(write->value))
        return unknown_value(load);
    uint64_t repeated = (write->value->value & UINT8_MAX) * (UINT64_MAX / UINT8_MAX);
    return term_sited(load->flow->terms, term_constant(load->flow->terms, load->cell.bits, repeated),
                      write->site);
}

static Term *part_of_copy(const Load *load, const Write *write) {
    Terms *terms = load->flow->terms;
    Term *pointer = term_offset(terms, write->source, term_apply(terms, IR_SUB, load->offset, write->offset));
    if (term_base(pointer) != term_base(write->source) || --load->flow->fuel < 0)
        return unknown_value(load);
    Load inner = *load;
    inner.object = flow_object(load->flow, pointer)->storage;
    inner.offset = term_displacement(terms, pointer);
    inner.extent = extent_of(terms, term_confine(terms, pointer, 0), term_number(terms, load->cell.size));
    return load_from(&inner, write->source_contents);
}

/* What a library or unknown code has written can really be anything. */
static Term *value_from(const Load *load, const Write *write) {
    Term *value = unknown_value(load);
    if (write->site && write->site->callee && !site_is_inherited(write->site) &&
        (!write->site->summary || write->site->summary->is_model))
        value->traits &= ~(unsigned)TERM_ON_LOSS;
    return value;
}

static Term *written_value(const Load *load, const Write *write) {
    *load->is_unresolved = true;
    Term *value = value_from(load, write);
    if (write->kind == WRITE_RAW && !(value->traits & TERM_ON_LOSS) && term_is_constant(write->size))
        value->op = UNKNOWN_INPUT;
    return value;
}

/* Unknown code probably left a symbolic value alone, but in an object that it was given, a constant or
 * the link of an empty ring to itself is a placeholder. */
static Term *after_unknown_code(const Load *load, Term *contents) {
    Term *before = load_from(load, contents->a);
    bool is_placeholder = before->traits & TERM_IS_POINTER ? term_base(before) == load->object->term
                                                           : before->traits & TERM_HAS_CONSTANT;
    if (contents->write->kind == WRITE_CHANGED && is_placeholder)
        return value_from(load, contents->write);
    if (before->kind == TERM_UNDEFINED)
        return term_unknown(load->flow->terms, load->cell.bits, load->cell.is_pointer ? TERM_IS_POINTER : 0,
                            NULL);
    return term_stale(load->flow->terms, before);
}

/* The write covers the load, which starts `distance` bytes into it. */
static Term *covered_value(const Load *load, Term *contents, int64_t distance) {
    const Write *write = contents->write;
    switch (write->kind) {
    case WRITE_VALUE: return part_of_value(load, write, distance);
    case WRITE_FILL: return part_of_fill(load, write);
    case WRITE_COPY: return part_of_copy(load, write);
    case WRITE_UNDEFINED:
        if (load->extent.low < 0 ||
            (term_is_constant(load->object->size) && (uint64_t)load->extent.low >= load->object->size->value))
            return unknown_value(load);
        return term_undefined(load->flow->terms, load->cell.bits, write->site);
    default: return written_value(load, write);
    }
}

/* A write of a symbolic range leaves an undefined cell undefined only where it surely misses it. */
static Term *possibly_covered(const Load *load, Term *contents) {
    Terms *terms = load->flow->terms;
    const Write *write = contents->write;
    Term *value = unresolved(load);
    if (!write->size || !term_is_constant(load->offset) || !write->offset ||
        (term_is_constant(write->offset) && term_is_constant(write->size)))
        return value;
    Term *before = load_from(load, contents->a);
    if (!(before->traits & TERM_HAS_UNDEFINED) || !term_is_constant(write->offset))
        return value;
    Term *misses =
        term_compare(terms, IR_UGE, term_apply(terms, IR_SUB, load->offset, write->offset), write->size);
    term_mark(terms, misses, MARK_GUESS);
    return term_choice(terms, misses, before, value);
}

typedef enum { APART, COVERS, OVERLAPS } Overlap;

static Overlap overlap_of(const Load *load, const Write *write, int64_t *distance) {
    if (load->extent.high <= write->extent.low || write->extent.high <= load->extent.low)
        return APART;
    *distance = 0;
    if (!write->size)
        return write->kind == WRITE_UNDEFINED || write->kind == WRITE_FILL ? COVERS : OVERLAPS;
    if (write->kind != WRITE_VALUE && write->size == load->object->size && term_equals(write->offset, 0))
        return COVERS;
    if (!linear_distance(load->offset, write->offset, distance)) {
        bool is_fixed = term_is_constant(write->offset) && term_is_constant(write->size);
        bool is_inside = write->extent.low <= load->extent.low && load->extent.high <= write->extent.high;
        return is_fixed && is_inside && write->kind != WRITE_VALUE ? COVERS : OVERLAPS;
    }
    if (*distance + load->cell.size <= 0 ||
        (*distance >= 0 && (uint64_t)*distance >= write->size->range.unsigned_max))
        return APART;
    return *distance >= 0 && (uint64_t)*distance + load->cell.size <= write->size->range.unsigned_min
               ? COVERS
               : OVERLAPS;
}

static Term *resolve(const Load *load, Term *contents, Overlap overlap, int64_t distance) {
    if (contents->kind == TERM_CHOICE)
        return term_choice(load->flow->terms, contents->a, load_from(load, contents->b),
                           load_from(load, contents->c));
    if (contents->write->kind == WRITE_CHANGED || contents->write->kind == WRITE_BLURRED)
        return after_unknown_code(load, contents);
    return overlap == COVERS ? covered_value(load, contents, distance) : possibly_covered(load, contents);
}

static Term *load_from(const Load *load, Term *contents) {
    Flow *flow = load->flow;
    Overlap overlap = APART;
    int64_t distance = 0;
    for (unsigned steps = 0; term_is(contents, TERM_WRITE); contents = contents->a) {
        overlap = overlap_of(load, contents->write, &distance);
        if (overlap != APART)
            break;
        if (--flow->fuel < 0 && ++steps > STEPS_WITHOUT_FUEL)
            return unresolved(load);
    }
    if (!contents)
        return initial_value(load);
    Term *value = table_get(&flow->memos[MEMO_LOADS], key_of(load, contents));
    if (value) {
        *load->is_unresolved |= value->kind == TERM_UNKNOWN && overlap == OVERLAPS;
        return value;
    }
    bool is_direct = overlap == COVERS && contents->kind == TERM_WRITE;
    flow->fuel -= is_direct ? 0 : 4;
    if ((!is_direct && flow->fuel < 0) || flow->load_depth > 4 * TERM_MAX_DEPTH)
        return unresolved(load);
    flow->load_depth++;
    value = resolve(load, contents, overlap, distance);
    flow->load_depth--;
    return table_put(&flow->memos[MEMO_LOADS], key_of(load, contents), value);
}

Term *memory_new_errno(Flow *flow, bool is_cleared) {
    enum { LARGEST_ERRNO = 4095 };
    Terms *terms = flow->terms;
    return term_between(terms, term_constant(terms, 32, !is_cleared), term_constant(terms, 32, LARGEST_ERRNO),
                        TERM_ON_LIBRARY, NULL);
}

static Term *load_errno(Flow *flow, unsigned bits) {
    if (!flow->error_number)
        flow->error_number = memory_new_errno(flow, flow->clears_errno);
    return term_resize(flow->terms, flow->error_number, bits, true);
}

/* It is never null, and nothing changes it. */
static Term *standard_stream(const Load *load) {
    Term *stream = term_probable(initial_value(load));
    stream->range = ir_range_unsigned(stream->bits, 1, UINT64_MAX);
    return stream;
}

static Term *load_leaf(Flow *flow, const State *state, Term *pointer, Cell cell, bool *is_unresolved) {
    Terms *terms = flow->terms;
    Object *object = flow_object(flow, pointer)->storage;
    if (object->kind == OBJECT_ERRNO)
        return load_errno(flow, cell.bits);
    Load load = {flow,
                 object,
                 term_displacement(terms, pointer),
                 extent_of(terms, pointer, term_number(terms, cell.size)),
                 cell,
                 is_unresolved};
    if (object_is_standard_stream(object) && cell.is_pointer)
        return standard_stream(&load);
    Term *contents = path_restrict(state->path, flow_slot(state, object, SLOT_CONTENTS));
    return path_restrict(state->path, load_from(&load, contents));
}

Term *flow_read_cell(Flow *flow, const State *state, Object *object, Cell cell) {
    bool is_unresolved = false;
    Term *pointer = term_offset(flow->terms, object->term, term_number(flow->terms, cell.offset));
    return load_leaf(flow, state, pointer, cell, &is_unresolved);
}

static bool may_hold_there(Flow *flow, const Target *target, Cell cell) {
    const Object *object = target->object->storage;
    Extent extent = extent_of(flow->terms, target->pointer, term_number(flow->terms, cell.size));
    for (uint32_t n = 0; n < object->holds.count; n++) {
        const Hold *hold = &object->holds.items[n];
        if (n >= MAX_HOLDS_SEARCHED ||
            (hold->site && hold->offset >= extent.low && hold->offset < extent.high))
            return true;
    }
    return object->kind == OBJECT_SYMBOLIC && cell.bits == flow->func->module->target.int_bits &&
           !term_is_constant(term_displacement(flow->terms, target->pointer)) && extent.high == INT64_MAX;
}

Term *memory_load(Flow *flow, const State *state, Term *pointer, Cell cell) {
    Targets targets;
    targets_of(flow, state, pointer, &targets);
    Term *value = NULL;
    for (unsigned n = targets.count; n-- > 0;) {
        const Target *target = &targets.items[n];
        bool is_unresolved = false;
        Term *here = load_leaf(flow, state, target->pointer, cell, &is_unresolved);
        if (is_unresolved && cell.size >= 4 && (cell.is_pointer || may_hold_there(flow, target, cell)))
            escape_keep_contents(flow, target->object);
        value = value ? term_choice(flow->terms, target->guard, here, value) : here;
    }
    return value ? value : term_unknown(flow->terms, cell.bits, cell.is_pointer ? TERM_IS_POINTER : 0, NULL);
}
