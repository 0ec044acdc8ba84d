/* Reads the initializers of globals that never change. */
#include "ir/flow/terms/linear.h"
#include "ir/flow/walk/memory.h"

#include <stdlib.h>

enum { MAX_TABLE_ROWS = 16, MAX_TEXT = 4096 };

bool object_is_constant(const Object *object) {
    if (!object->global)
        return false;
    unsigned flags = object->global->symbol->flags;
    if (!object->global->is_defined || flags & (IR_SYMBOL_FUNCTION | IR_SYMBOL_VOLATILE | IR_SYMBOL_WEAK))
        return false;
    return flags & (IR_SYMBOL_CONST | IR_SYMBOL_STRING) ||
           (flags & IR_SYMBOL_INTERNAL && object->global->is_never_written);
}

bool object_is_standard_stream(const Object *object) {
    static const char *const names[] = {"stdin", "stdout", "stderr", NULL};
    return object->global && !object->global->is_defined &&
           object->global->symbol->flags & IR_SYMBOL_SYSTEM &&
           g_strv_contains(names, object->global->symbol->name);
}

static int compare_offset(const void *key, const void *item) {
    uint64_t offset = *(const uint64_t *)key;
    const IrDatum *datum = item;
    return offset < datum->offset ? -1 : offset - datum->offset >= datum->size;
}

static const IrDatum *datum_at(const IrSymbol *symbol, uint64_t offset) {
    if (symbol->data.count == 0)
        return NULL;
    return bsearch(&offset, symbol->data.items, symbol->data.count, sizeof(IrDatum), compare_offset);
}

static uint8_t byte_at(const IrSymbol *symbol, uint64_t offset) {
    const IrDatum *datum = datum_at(symbol, offset);
    return datum && datum->bytes ? datum->bytes[offset - datum->offset] : 0;
}

static Term *initial_cell(Flow *flow, const LinkedSymbol *global, uint64_t offset, Cell cell) {
    Terms *terms = flow->terms;
    if (cell.size > 8 || offset >= global->symbol->size || offset + cell.size > global->symbol->size)
        return NULL;
    const IrDatum *datum = datum_at(global->symbol, offset);
    if (datum && !datum->bytes) {
        if (datum->offset != offset || cell.bits != TERM_POINTER_BITS)
            return NULL;
        const Object *target =
            object_for_global(flow, program_key(flow->view, global->module, datum->symbol));
        return term_offset(terms, target->term, term_number(terms, datum->addend));
    }
    uint64_t value = 0;
    for (unsigned n = 0; n < cell.size; n++)
        value = value << 8 | byte_at(global->symbol,
                                     offset + (global->module->target.is_big_endian ? n : cell.size - 1 - n));
    return term_constant(terms, cell.bits, value);
}

/* A small table read at a variable index is a choice among its rows. Only a loop is evidence of reaching
 * each. */
static Term *table_cell(Flow *flow, const LinkedSymbol *global, Term *offset, Cell cell) {
    Terms *terms = flow->terms;
    Linear linear = linear_of(offset);
    int64_t stride = linear.count == 1 && !linear.is_too_complex ? linear.parts[0].factor : 0;
    bool is_counted = stride != 0 && linear.parts[0].atom->kind == TERM_UNKNOWN &&
                      linear.parts[0].atom->traits & TERM_ON_COUNTER;
    if (stride <= 0 || stride < cell.size || global->symbol->size / (uint64_t)stride > MAX_TABLE_ROWS ||
        (!cell.is_pointer && !is_counted))
        return NULL;
    Term *value = term_unknown(terms, cell.bits, cell.is_pointer ? TERM_IS_POINTER : 0, NULL);
    for (int64_t at = (linear.constant % stride + stride) % stride; (uint64_t)at < global->symbol->size;
         at += stride) {
        Term *row = initial_cell(flow, global, at, cell);
        Term *index = linear.parts[0].atom;
        Term *is_row = term_compare(terms, IR_EQ, index,
                                    term_constant(terms, index->bits, (at - linear.constant) / stride));
        term_mark(terms, is_row, is_counted ? MARK_OWN : MARK_VAGUE | MARK_GUESS);
        value = row ? term_choice(terms, is_row, row, value) : value;
    }
    return value;
}

static Term *constant_cell(Flow *flow, const LinkedSymbol *global, Term *offset, Cell cell) {
    if (term_is_constant(offset))
        return initial_cell(flow, global, offset->value, cell);
    if (offset->kind == TERM_CHOICE && !(offset->traits & TERM_HAS_VARIABLE)) {
        Term *then = constant_cell(flow, global, offset->b, cell);
        Term *otherwise = constant_cell(flow, global, offset->c, cell);
        return then && otherwise ? term_choice(flow->terms, offset->a, then, otherwise) : NULL;
    }
    TableKey key = {global, offset, cell.size | cell.bits << 8};
    Term *value = table_get(&flow->memos[MEMO_ROWS], key);
    value = value ? value : table_cell(flow, global, offset, cell);
    return value ? table_put(&flow->memos[MEMO_ROWS], key, value) : NULL;
}

Term *global_load(Flow *flow, const Object *object, Term *offset, Cell cell) {
    const LinkedSymbol *global = object->global;
    if (object_is_constant(object))
        return constant_cell(flow, global, offset, cell);

    /* Code that was not linked may write an external global, so its initial value is no evidence. */
    if (!global->is_defined || !global->is_never_written || !term_is_constant(offset))
        return NULL;
    Term *value = initial_cell(flow, global, offset->value, cell);
    return value && !term_equals(value, 0) ? term_stale(flow->terms, value) : NULL;
}

const char *global_text(Flow *flow, const Object *object, int64_t offset) {
    if (!object_is_constant(object) || offset < 0)
        return NULL;
    const IrSymbol *symbol = object->global->symbol;
    char text[MAX_TEXT];
    for (uint64_t n = 0; n < MAX_TEXT && offset + n < symbol->size; n++) {
        text[n] = (char)byte_at(symbol, offset + n);
        if (text[n] == '\0')
            return arena_string(flow->arena, text);
    }
    return NULL;
}
