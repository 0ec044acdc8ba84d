/* Selection visits each block after its dominators, and hands each value to the file for its kind. */
#include "ir/x86/frequency.h"
#include "ir/x86/selector.h"

/* Displacements have 32 bits. */
enum { FRAME_SIZE_LIMIT = 1 << 30 };

static void select_branch(X86Selector *s, IrValueId id) {
    const IrBlockId *successors = ir_block(s->func, s->ir_block)->successors.items;
    for (int n = 0; n < 2; n++) {
        if (x86_is_never_reached(s, successors[n])) {
            x86_leave_for(s, successors[1 - n]);
            return;
        }
    }
    X86Block *if_true = x86_begin_edge(s, successors[0]);
    X86Block *if_false = x86_begin_edge(s, successors[1]);
    x86_branch(s, x86_select_test(s, ir_operand(s->func, id, 0)), if_true, if_false);
    x86_finish_edge(s, if_true, successors[0]);
    x86_finish_edge(s, if_false, successors[1]);
}

static void select_terminator(X86Selector *s, IrValueId id) {
    switch (ir_value(s->func, id)->op) {
    case IR_JUMP: x86_leave_for(s, ir_block(s->func, s->ir_block)->successors.items[0]); break;
    case IR_BRANCH: select_branch(s, id); break;
    case IR_SWITCH: x86_select_switch(s, id); break;
    case IR_RETURN: x86_select_return(s, id); break;
    default: x86_add(s, X86_TRAP, NULL, X86_NONE, X86_NONE); break;
    }
}

/* Only the function's own frame can be found, since no chain of frame pointers is kept. */
static bool asks_own_frame(const IrFunc *func, IrValueId id, const char *builtin) {
    const IrValue *value = ir_value(func, id);
    if (g_strcmp0(value->name, builtin) != 0 || value->operand_count != 1 || value->type != IR_POINTER)
        return false;
    const IrValue *level = ir_value(func, ir_operand(func, id, 0));
    return level->op == IR_CONSTANT && level->immediate == 0;
}

/* Returns false if the operation is not supported. */
static bool select_opaque(X86Selector *s, IrValueId id, X86Value *result) {
    const IrValue *value = ir_value(s->func, id);
    if (value->flags == X86_CHECK_FLAGS)
        x86_add_check(s, x86_select_test(s, ir_operand(s->func, id, 0)), value->name);
    if (asks_own_frame(s->func, id, "__builtin_frame_address"))
        *result = x86_scalar(IR_POINTER, x86_pointer_to(s, x86_memory(X86_AT_INCOMING, -16)));
    else if (asks_own_frame(s->func, id, "__builtin_return_address"))
        *result = x86_load(s, IR_POINTER, x86_memory(X86_AT_INCOMING, -8));
    else if (!(value->flags & IR_EMPTY))
        return false;
    else if (value->type != IR_VOID)
        *result = x86_constant(s, value->type, 0);
    return true;
}

static bool needs_lock(const IrValue *value) {
    if (value->op == IR_LOAD || value->op == IR_STORE)
        return (value->flags & IR_ATOMIC) && (value->op == IR_STORE || x86_type_size(value->type) == 16);
    return value->op == IR_ATOMIC_UPDATE || value->op == IR_COMPARE_SWAP || value->op == IR_FENCE;
}

static X86Value select_value(X86Selector *s, IrValueId id) {
    const IrValue *value = ir_value(s->func, id);
    IrOp op = value->op;
    if (op == IR_FIELD || op == IR_INDEX)
        return x86_scalar(IR_POINTER, x86_pointer_to(s, x86_address_sum(s, id)));
    if (ir_op_has(op, IR_COMPARES))
        return x86_scalar(IR_BOOL, x86_test_result(s, x86_select_test(s, id)));
    if ((op >= IR_ADD && op <= IR_BYTE_SWAP) || (op >= IR_SEXT && op <= IR_TRUNC))
        return x86_select_integer(s, id);
    if ((op >= IR_FADD && op <= IR_FNEG) || (op >= IR_TO_FLOAT && op <= IR_REINTERPRET))
        return x86_select_float(s, id);
    if (needs_lock(value))
        return x86_select_atomic(s, id);
    if (op == IR_CALL)
        return x86_select_call(s, id);
    if (op == IR_VA_START || op == IR_VA_ARG)
        return x86_select_variadic(s, id);
    return x86_select_memory(s, id);
}

static bool is_made_on_demand(IrOp op) {
    return op == IR_CONSTANT || op == IR_UNDEFINED || op == IR_PARAMETER || op == IR_PHI || op == IR_LOCAL ||
           op == IR_GLOBAL;
}

/* Returns the value that cannot be selected, if there is one. */
static const IrValue *select_block(X86Selector *s, IrBlockId block) {
    const IrValueList *values = &ir_block(s->func, block)->values;
    x86_enter_ir_block(s, block);
    if (block.index == 0)
        x86_select_entry(s);
    for (uint32_t n = 0; n + 1 < values->count; n++) {
        IrValueId id = values->items[n];
        const IrValue *value = ir_value(s->func, id);
        if (value->op == IR_OPAQUE && !select_opaque(s, id, &s->selected[id.index].value))
            return value;
        if (value->op != IR_OPAQUE && !is_made_on_demand(value->op))
            s->selected[id.index].value = select_value(s, id);
        s->epoch += ir_op_has(value->op, IR_WRITES) || (value->flags & (IR_VOLATILE | IR_ATOMIC));
    }
    select_terminator(s, ir_terminator(s->func, block));
    return NULL;
}

X86Selection x86_select(IrFunc *func, X86Symbols *symbols) {
    const IrModule *module = func->module;
    const IrCfg *cfg = ir_cfg_build(func);
    X86Selector s = {
        .func = func, .arena = func->arena, .symbols = symbols, .function = x86_function_new(func->arena)};
    s.signature = &module->signatures.items[module->symbols.items[func->symbol].signature];
    s.uses = x86_prune(func, cfg);
    s.frequencies = x86_estimate_frequencies(cfg);
    s.selected = ARENA_ARRAY(s.arena, X86Selected, func->values.count);
    s.blocks = ARENA_ARRAY(s.arena, X86BlockState, func->blocks.count);
    s.variables = ARENA_ARRAY(s.arena, X86Operand, func->variables.count);
    s.parameters = ARENA_ARRAY(s.arena, X86Value, s.signature->parameter_count);
    x86_find_phi_edges(&s, cfg);
    for (uint32_t n = 0; n < cfg->order.count; n++) {
        const IrValue *refused = select_block(&s, cfg->order.items[n]);
        if (refused)
            return (X86Selection){.refused = refused->name ? refused->name : "an opaque operation",
                                  .span = refused->span};
    }
    if (s.function->locals_size + s.function->outgoing_size > FRAME_SIZE_LIMIT)
        return (X86Selection){.refused = "a stack frame of more than 1 GiB", .span = func->span};
    x86_delete_unused(s.function);
    return (X86Selection){.function = s.function};
}
