/* IR values as operands and as addressing modes.
 *
 * Constants and the addresses of variables are made anew at each use, so they never hold a register for long.
 * A value that is folded into its users is selected all the same, and deleted afterwards if nothing needs
 * it. */
#include "ir/x86/selector.h"

/* Bounds the displacement, with room for the frame's size, and the look through chains of addresses. */
enum { DISPLACEMENT_LIMIT = 1 << 28, FOLDING_LIMIT = 8 };

X86Value x86_new_value(X86Selector *s, IrType type) {
    if (x86_is_pair(type))
        return (X86Value){type, x86_new_register(s->function, 8), x86_new_register(s->function, 8)};
    return x86_scalar(type, x86_new_register(s->function, ir_type_is_floating(type) ? X86_VECTOR_SIZE : 8));
}

X86Value x86_constant(X86Selector *s, IrType type, IrBits bits) {
    X86Value value = {type, x86_immediate((int64_t)bits), x86_immediate((int64_t)(bits >> 64))};
    if (x86_is_pair(type))
        return value;
    if (!ir_type_is_floating(type))
        return x86_scalar(type, value.low);
    value.type = IR_I128;
    return x86_reinterpret(s, value, type);
}

X86Value x86_value(X86Selector *s, IrValueId id) {
    const IrValue *value = ir_value(s->func, id);
    switch (value->op) {
    case IR_CONSTANT: return x86_constant(s, value->type, value->immediate);
    case IR_UNDEFINED: return x86_constant(s, value->type, 0);
    case IR_LOCAL:
    case IR_GLOBAL: return x86_scalar(IR_POINTER, x86_pointer_to(s, x86_address(s, id)));
    case IR_PARAMETER: {
        X86Value parameter = s->parameters[(uint32_t)value->immediate];
        if (parameter.low.kind == X86_MEMORY)
            parameter.low = x86_pointer_to(s, parameter.low);
        return parameter;
    }
    default: break;
    }
    X86Value *selected = &s->selected[id.index].value;
    if (value->op == IR_PHI && selected->type == IR_VOID)
        *selected = x86_new_value(s, value->type);
    return *selected;
}

X86Value x86_operand_value(X86Selector *s, IrValueId id, uint32_t n) {
    return x86_value(s, ir_operand(s->func, id, n));
}

X86Operand x86_source(X86Selector *s, IrValueId id) {
    const IrValue *value = ir_value(s->func, id);
    if (value->op == IR_LOAD && s->uses[id.index].count == 1 && s->selected[id.index].epoch == s->epoch)
        return x86_address(s, ir_operand(s->func, id, 0));
    return x86_value(s, id).low;
}

X86Operand x86_pointed_to(X86Selector *s, X86Operand pointer) {
    X86Operand address = x86_memory(X86_AT_BASE, 0);
    address.base = x86_in_register(s, pointer).base;
    return address;
}

X86Operand x86_pointer_to(X86Selector *s, X86Operand address) {
    if (address.area == X86_AT_BASE && address.index == X86_NO_REGISTER && address.number == 0)
        return x86_register(address.base, 8);
    if (address.area == X86_AT_BASE && address.index == X86_NO_REGISTER)
        return x86_commuting(s, "add", 8, x86_register(address.base, 8), x86_immediate(address.number));
    return x86_unary(s, "lea", 8, address);
}

static X86Operand local_address(X86Selector *s, uint32_t index) {
    const IrVariable *variable = &s->func->variables.items[index];
    uint32_t alignment = MAX(variable->alignment, 1);
    uint32_t slack = alignment > 16 ? alignment : 0;
    if (s->variables[index].kind == X86_ABSENT)
        s->variables[index] = x86_new_slot(s->function, MAX(variable->size, 1) + slack, MIN(alignment, 16));
    if (slack == 0)
        return s->variables[index];
    X86Operand beyond = x86_pointer_to(s, x86_displaced(s->variables[index], slack));
    return x86_pointed_to(s, x86_binary(s, "and", 8, beyond, x86_immediate(-(int64_t)alignment)));
}

static X86Operand at_symbol(X86Selector *s, const char *name, const char *relocation) {
    X86Operand address = x86_memory(X86_AT_SYMBOL, 0);
    address.symbol = arena_printf(s->arena, "%s%s", name, relocation);
    return address;
}

/* The code is position-independent, and thread-local data uses the initial-exec model. */
static X86Operand global_address(X86Selector *s, uint32_t symbol) {
    X86Reference reference = x86_reference(s->symbols, symbol, false);
    if (s->func->module->symbols.items[symbol].flags & IR_SYMBOL_THREAD_LOCAL) {
        X86Operand offset = x86_unary(s, "movq", 8, at_symbol(s, reference.name, "@gottpoff"));
        return x86_pointed_to(s, x86_binary(s, "add %fs:0,", 8, offset, (X86Operand){0}));
    }
    if (reference.is_near)
        return at_symbol(s, reference.name, "");
    return x86_pointed_to(s, x86_unary(s, "movq", 8, at_symbol(s, reference.name, "@GOTPCREL")));
}

static X86Operand add_index(X86Selector *s, X86Operand address, X86Operand index, uint64_t scale) {
    if (address.index != X86_NO_REGISTER || address.area == X86_AT_SYMBOL)
        address = x86_pointed_to(s, x86_pointer_to(s, address));
    bool is_power_of_two = scale != 0 && (scale & (scale - 1)) == 0;
    address.scale = is_power_of_two && scale <= 8 ? (uint8_t)scale : 1;
    if (is_power_of_two && scale > 8)
        index = x86_binary(s, "shl", 8, index, x86_immediate(__builtin_ctzll(scale)));
    else if (!is_power_of_two)
        index = x86_commuting(s, "imul", 8, index, x86_immediate((int64_t)scale));
    address.index = x86_in_register(s, index).base;
    return address;
}

static X86Operand add_offset(X86Selector *s, X86Operand address, uint64_t offset) {
    int64_t sum = (int64_t)((uint64_t)address.number + offset);
    if (sum > -DISPLACEMENT_LIMIT && sum < DISPLACEMENT_LIMIT)
        return x86_displaced(address, (int64_t)offset);
    return add_index(s, address, x86_immediate((int64_t)offset), 1);
}

/* Folding repeats the sum at each use and keeps its parts alive, which pays only if it costs no
 * instruction. */
static bool is_worth_folding(const X86Selector *s, IrValueId id) {
    const IrValue *value = ir_value(s->func, id);
    if (value->op != IR_INDEX)
        return value->op == IR_FIELD;
    const X86Uses *uses = &s->uses[id.index];
    IrOp base = ir_value(s->func, ir_operand(s->func, id, 0))->op;
    if (ir_value(s->func, ir_operand(s->func, id, 1))->op == IR_CONSTANT)
        return !uses->needs_register || base == IR_LOCAL;
    bool has_scale = value->immediate <= 8 && __builtin_popcount((unsigned)value->immediate) == 1;
    return !uses->needs_register && value->block.index == s->ir_block.index &&
           (has_scale || uses->count == 1);
}

static X86Operand match_address(X86Selector *s, IrValueId pointer, unsigned depth);

static X86Operand match_sum(X86Selector *s, IrValueId id, unsigned depth) {
    const IrValue *value = ir_value(s->func, id);
    X86Operand address = match_address(s, ir_operand(s->func, id, 0), depth + 1);
    if (value->op == IR_FIELD)
        return add_offset(s, address, s->func->module->fields.items[(uint32_t)value->immediate].offset);
    X86Operand index = x86_operand_value(s, id, 1).low;
    if (index.kind == X86_IMMEDIATE)
        return add_offset(s, address, (uint64_t)index.number * (uint64_t)value->immediate);
    return add_index(s, address, index, (uint64_t)value->immediate);
}

static X86Operand match_address(X86Selector *s, IrValueId pointer, unsigned depth) {
    const IrValue *value = ir_value(s->func, pointer);
    if (value->op == IR_LOCAL)
        return local_address(s, (uint32_t)value->immediate);
    if (value->op == IR_GLOBAL)
        return global_address(s, (uint32_t)value->immediate);
    if (value->op == IR_PARAMETER && s->parameters[(uint32_t)value->immediate].low.kind == X86_MEMORY)
        return s->parameters[(uint32_t)value->immediate].low;
    if (depth < FOLDING_LIMIT && is_worth_folding(s, pointer))
        return match_sum(s, pointer, depth);
    return x86_pointed_to(s, x86_value(s, pointer).low);
}

X86Operand x86_address(X86Selector *s, IrValueId pointer) {
    return match_address(s, pointer, 0);
}

X86Operand x86_address_sum(X86Selector *s, IrValueId field_or_index) {
    return match_sum(s, field_or_index, 0);
}
