/* Spells out the defs, may-defs and may-uses that memory SSA leaves implicit. */
#include "ir/ssa/memory_notes.h"

#include "ir/core/spelling.h"
#include "ir/ssa/forward.h"

/* Only the first locations are listed at the operations that merely may touch them. */
enum { MAX_LISTED_LOCATIONS = 24 };

typedef VECTOR(uint32_t) Versions;

struct IrMemoryNotes {
    IrMemory *memory;
    const IrFunc *func;
    uint32_t listed_end;
    /* By value: for a load, its version and the likely one; for a return, all that it may use. */
    Versions *uses;
    uint32_t *ordinals;  /* By version: its number among those of its location. */
    Versions *by_writer; /* By value. */
    Versions *by_merge;  /* By block. */
};

static bool is_visible(const IrMemory *memory, uint32_t location, IrValueId operation) {
    const IrFunc *func = memory->shape->func;
    IrValueId base = memory->locations.items[location].place.base;
    IrBlockId above = ir_value(func, base)->block;
    IrBlockId below = ir_value(func, operation)->block;
    return ir_value(func, base)->op == IR_GLOBAL ||
           (above.index == below.index ? base.index < operation.index || ir_value(func, base)->op == IR_PHI
                                       : ir_cfg_dominates(memory->shape->cfg, above, below));
}

static bool may_use(const IrMemory *memory, uint32_t location, IrValueId operation) {
    return is_visible(memory, location, operation) &&
           ir_may_use(memory->aliases, memory->leaders, operation,
                      &memory->locations.items[location].place) != IR_APART;
}

static void visit_accesses(IrMemoryNotes *notes) {
    IrMemory *memory = notes->memory;
    for (IrValueId id = {1}; id.index < notes->func->values.count; id.index++) {
        IrOp op = ir_value(notes->func, id)->op;
        if (!ir_touch(memory->aliases, id) || (op != IR_LOAD && op != IR_STORE))
            continue;
        uint32_t location = ir_memory_location(memory, id);
        if (op == IR_STORE)
            continue;
        uint32_t version = ir_memory_version(memory, location, id);
        VECTOR_PUSH(notes->func->arena, notes->uses[id.index], version);
        VECTOR_PUSH(notes->func->arena, notes->uses[id.index], ir_memory_likely_version(memory, version));
    }
}

static void visit_exits(IrMemoryNotes *notes) {
    IrMemory *memory = notes->memory;
    for (uint32_t rank = 0; rank < memory->shape->preorder.count; rank++) {
        IrValueId exit = ir_terminator(notes->func, memory->shape->preorder.items[rank]);
        for (uint32_t location = 1; location < notes->listed_end; location++)
            if (ir_value(notes->func, exit)->op == IR_RETURN && may_use(memory, location, exit))
                VECTOR_PUSH(notes->func->arena, notes->uses[exit.index],
                            ir_memory_version(memory, location, exit));
    }
}

static void number_versions(IrMemoryNotes *notes) {
    const IrMemory *memory = notes->memory;
    Arena *arena = notes->func->arena;
    Versions *by_state = ARENA_ARRAY(arena, Versions, memory->states.count);
    for (uint32_t version = 1; version < memory->versions.count; version++)
        if (!memory->versions.items[version].replacement)
            VECTOR_PUSH(arena, by_state[memory->versions.items[version].state], version);
    uint32_t *counts = ARENA_ARRAY(arena, uint32_t, memory->locations.count);
    notes->ordinals = ARENA_ARRAY(arena, uint32_t, memory->versions.count);
    notes->by_writer = ARENA_ARRAY(arena, Versions, notes->func->values.count);
    notes->by_merge = ARENA_ARRAY(arena, Versions, notes->func->blocks.count);
    for (uint32_t state = 0; state < memory->states.count; state++) {
        for (uint32_t i = 0; i < by_state[state].count; i++)
            notes->ordinals[by_state[state].items[i]] =
                ++counts[memory->versions.items[by_state[state].items[i]].location];
        const IrMemoryState *made = &memory->states.items[state];
        *(made->writer.index ? &notes->by_writer[made->writer.index] : &notes->by_merge[made->block.index]) =
            by_state[state];
    }
}

IrMemoryNotes *ir_memory_notes_new(IrMemory *memory) {
    IrMemoryNotes *notes = ARENA_NEW(memory->shape->func->arena, IrMemoryNotes);
    *notes = (IrMemoryNotes){.memory = memory, .func = memory->shape->func};
    notes->uses = ARENA_ARRAY(notes->func->arena, Versions, notes->func->values.count);
    visit_accesses(notes);
    notes->listed_end = MIN(memory->locations.count, MAX_LISTED_LOCATIONS + 1);
    visit_exits(notes);
    number_versions(notes);
    return notes;
}

static void print_location(const IrMemoryNotes *notes, uint32_t location, GString *out) {
    IrValueId access = notes->memory->locations.items[location].first_access;
    const char *name = ir_object_spelling(notes->func, ir_operand(notes->func, access, 0));
    if (name)
        g_string_append_printf(out, "[%s]", name);
    else
        g_string_append_printf(out, "[#%u]", location);
}

static void print_version(const IrMemoryNotes *notes, uint32_t version, GString *out) {
    version = ir_memory_resolve(notes->memory, version);
    print_location(notes, notes->memory->versions.items[version].location, out);
    g_string_append_printf(out, ".%u", notes->ordinals[version]);
}

/* Starts the next item of a list that has a heading before its first. */
static GString *next_item(GString *out, const char *heading, bool *is_started) {
    g_string_append(*is_started ? out : ir_next_remark(out), *is_started ? ", " : heading);
    *is_started = true;
    return out;
}

static void note_definitions(const IrMemoryNotes *notes, IrValueId writer, IrOverlap overlap,
                             const char *heading, GString *out) {
    const IrMemory *memory = notes->memory;
    const Versions *made = &notes->by_writer[writer.index];
    bool is_started = false, has_version[MAX_LISTED_LOCATIONS + 1] = {false};
    for (uint32_t i = 0; i < made->count; i++) {
        uint32_t location = memory->versions.items[made->items[i]].location;
        if (location < notes->listed_end)
            has_version[location] = true;
        if (ir_may_define(memory->aliases, memory->leaders, writer,
                          &memory->locations.items[location].place) == overlap)
            print_version(notes, made->items[i], next_item(out, heading, &is_started));
    }
    for (uint32_t location = 1; location < notes->listed_end; location++) {
        if (has_version[location] || !is_visible(memory, location, writer) ||
            ir_may_define(memory->aliases, memory->leaders, writer,
                          &memory->locations.items[location].place) != overlap)
            continue;
        print_location(notes, location, next_item(out, heading, &is_started));
        g_string_append(out, ".0");
    }
}

static void note_load(const IrMemoryNotes *notes, const IrPrinter *printer, const Versions *uses,
                      GString *out) {
    print_version(notes, uses->items[0], g_string_append(ir_next_remark(out), "use "));
    if (uses->items[1] == uses->items[0])
        return;
    print_version(notes, uses->items[1], g_string_append(out, ", likely "));
    IrValueId stored = ir_stored_value(notes->memory, uses->items[1]);
    if (stored.index)
        ir_print_operand(printer, stored, g_string_append(out, " = "));
}

void ir_note_memory_access(const IrMemoryNotes *notes, const IrPrinter *printer, IrValueId value,
                           GString *out) {
    if (!ir_touch(notes->memory->aliases, value))
        return;
    const Versions *uses = &notes->uses[value.index];
    IrOp op = ir_value(notes->func, value)->op;
    if (op == IR_LOAD) {
        note_load(notes, printer, uses, out);
        return;
    }
    bool is_started = false;
    for (uint32_t i = 0; i < uses->count; i++)
        print_version(notes, uses->items[i], next_item(out, "may-use ", &is_started));
    for (uint32_t location = 1; op != IR_RETURN && location < notes->listed_end; location++)
        if (may_use(notes->memory, location, value))
            print_location(notes, location, next_item(out, "may-use ", &is_started));
    note_definitions(notes, value, IR_COVERING, "def ", out);
    note_definitions(notes, value, IR_LIKELY, "likely def ", out);
    note_definitions(notes, value, IR_POSSIBLE, "possible def ", out);
}

void ir_note_memory_phis(const IrMemoryNotes *notes, IrBlockId block, GString *out) {
    const Versions *made = &notes->by_merge[block.index];
    for (uint32_t i = 0; i < made->count; i++) {
        const IrVersion *version = &notes->memory->versions.items[made->items[i]];
        print_version(notes, made->items[i], out);
        const char *origin = block.index == 0 ? " on entry" : " is not followed back";
        g_string_append(out, version->operands ? " = phi" : origin);
        for (uint32_t n = 0; version->operands && n < ir_block(notes->func, block)->predecessors.count; n++) {
            g_string_append(out, n ? ", " : " ");
            if (version->operands[n])
                print_version(notes, version->operands[n], out);
            else
                g_string_append_c(out, '-');
        }
        g_string_append_c(out, '\n');
    }
}
