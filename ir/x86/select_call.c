/* Calls, a function's entry and its returns. An aggregate is handled as an X86Value whose `low` is its
 * memory. */
#include "ir/x86/selector.h"

static const X86RegisterSet caller_saved =
    (X86_SET(X86_FIRST_VIRTUAL) - X86_SET(X86_RAX)) & ~X86_CALLEE_SAVED & ~X86_SET(X86_RSP);

typedef struct {
    X86Operand items[X86_FIRST_VIRTUAL];
    uint32_t count;
} Pins;

typedef struct {
    const char *text;  /* The call instruction. */
    X86Operand callee; /* For an indirect one. */
    const IrSignature *signature;
    const X86Value *arguments;
    X86Operand result_memory;
} Call;

static IrType part_type(X86Part part) {
    if (part.physical < X86_XMM0)
        return IR_I64;
    return part.size == 16 ? IR_F128 : IR_F64;
}

static X86Operand new_temporary(X86Selector *s, const X86Placement *placement) {
    return x86_new_slot(s->function, x86_round_up(placement->size, 8), MIN(placement->alignment, 16));
}

/* Clang's code relies on the extension of narrow integers to 32 bits, though the ABI leaves it open. */
static X86Value promoted(X86Selector *s, X86Value value, const IrPassing *passing) {
    return ir_type_is_integer(value.type) && value.type < IR_I32
               ? x86_resize_integer(s, value, IR_I32, passing->is_signed)
               : value;
}

static void send(X86Selector *s, Pins *pins, const X86Placement *placement, X86Value value) {
    /* The last eightbyte may reach past the object. */
    if (value.low.kind == X86_MEMORY && placement->size % 8 != 0) {
        X86Operand padded = new_temporary(s, placement);
        x86_copy_bytes(s, padded, value.low, placement->size);
        value.low = padded;
    }
    for (uint32_t n = 0; n < placement->part_count; n++) {
        X86Part part = placement->parts[n];
        X86Operand operand = n == 0 ? value.low : value.high;
        if (value.low.kind == X86_MEMORY)
            operand = x86_load(s, part_type(part), x86_displaced(value.low, part.offset)).low;
        pins->items[pins->count++] = x86_pinned(operand, part.physical);
    }
}

/* Returns fresh registers for the parts. */
static X86Value expect(X86Selector *s, Pins *pins, const X86Placement *placement, IrType type) {
    X86Value value = {.type = type};
    for (uint32_t n = 0; n < placement->part_count; n++) {
        X86Operand operand = x86_new_value(s, part_type(placement->parts[n])).low;
        *(n == 0 ? &value.low : &value.high) = operand;
        pins->items[pins->count++] = x86_pinned(operand, placement->parts[n].physical);
    }
    return value;
}

static X86Operand assemble(X86Selector *s, const X86Placement *placement, X86Value parts) {
    X86Operand memory = new_temporary(s, placement);
    for (uint32_t n = 0; n < placement->part_count; n++)
        x86_store(s, x86_displaced(memory, placement->parts[n].offset),
                  x86_scalar(part_type(placement->parts[n]), n == 0 ? parts.low : parts.high));
    return memory;
}

static void write_to(X86Selector *s, X86Operand memory, X86Value value, uint64_t size) {
    if (value.low.kind == X86_MEMORY)
        x86_copy_bytes(s, memory, value.low, size);
    else
        x86_store(s, memory, value);
}

static X86Value receive_result(X86Selector *s, const Call *call, const X86Placement *placement,
                               X86Value parts) {
    if (!call->signature->result.is_aggregate)
        return placement->x87_count > 0 ? x86_pop_x87(s) : parts;
    for (uint32_t n = 0; n < placement->x87_count; n++)
        x86_store(s, x86_displaced(call->result_memory, 16 * (int64_t)n), x86_pop_x87(s));
    if (placement->part_count > 0)
        x86_copy_bytes(s, call->result_memory, assemble(s, placement, parts), placement->size);
    return (X86Value){0};
}

/* Returns the stack pointer to restore, if an argument needs more than the usual alignment. */
static X86Operand align_stack(X86Selector *s, uint64_t alignment) {
    if (alignment <= 16)
        return (X86Operand){0};
    X86Operand saved = x86_save_stack(s);
    x86_restore_stack(s, x86_binary(s, "and", 8, saved, x86_immediate(-(int64_t)alignment)));
    return saved;
}

static Pins send_arguments(X86Selector *s, const Call *call, const X86Placement *placements) {
    Pins pins = {0};
    for (uint32_t n = 0; n < call->signature->parameter_count; n++) {
        X86Value value = promoted(s, call->arguments[n], &call->signature->parameters[n]);
        if (placements[n].in_memory)
            write_to(s, x86_memory(X86_AT_OUTGOING, (int64_t)placements[n].offset), value,
                     placements[n].size);
        else
            send(s, &pins, &placements[n], value);
    }
    return pins;
}

static X86Value make_call(X86Selector *s, const Call *call) {
    const IrSignature *signature = call->signature;
    X86Placement result = x86_place_result(&signature->result);
    X86ArgumentCursor cursor = x86_first_argument(&result);
    X86Placement *placements = ARENA_ARRAY(s->arena, X86Placement, signature->parameter_count);
    for (uint32_t n = 0; n < signature->parameter_count; n++)
        placements[n] = x86_place_argument(&cursor, &signature->parameters[n]);
    s->function->calls = true;
    s->function->outgoing_size = MAX(s->function->outgoing_size, cursor.stack);

    X86Operand saved_stack = align_stack(s, cursor.alignment);
    Pins inputs = send_arguments(s, call, placements);
    Pins results = {0};
    if (result.in_memory)
        inputs.items[inputs.count++] = x86_pinned(x86_pointer_to(s, call->result_memory), X86_RDI);
    if (signature->is_variadic)
        inputs.items[inputs.count++] = x86_pinned(x86_immediate(cursor.vector), X86_RAX);
    if (call->callee.kind != X86_ABSENT)
        inputs.items[inputs.count++] = x86_pinned(call->callee, X86_R11);
    X86Value parts = expect(s, &results, &result, signature->result.type);
    x86_add_pinned(s, call->text, caller_saved, results.items, results.count, inputs.items, inputs.count);
    if (saved_stack.kind != X86_ABSENT)
        x86_restore_stack(s, saved_stack);
    return receive_result(s, call, &result, parts);
}

X86Value x86_call_helper(X86Selector *s, const char *name, IrType result, X86Value first, X86Value second) {
    IrPassing parameters[] = {{.type = first.type}, {.type = second.type}};
    IrSignature signature = {
        .result.type = result, .parameters = parameters, .parameter_count = second.type == IR_VOID ? 1 : 2};
    return make_call(s, &(Call){.text = arena_printf(s->arena, "call %s@PLT", name),
                                .signature = &signature,
                                .arguments = (X86Value[]){first, second}});
}

static X86Value passed_value(X86Selector *s, IrValueId id, const IrPassing *passing) {
    return passing->is_aggregate ? x86_scalar(IR_POINTER, x86_address(s, id)) : x86_value(s, id);
}

X86Value x86_select_call(X86Selector *s, IrValueId id) {
    const IrModule *module = s->func->module;
    const IrSignature *signature = &module->signatures.items[(uint32_t)ir_value(s->func, id)->immediate];
    X86Value *arguments = ARENA_ARRAY(s->arena, X86Value, signature->parameter_count);
    for (uint32_t n = 0; n < signature->parameter_count; n++)
        arguments[n] = passed_value(s, ir_operand(s->func, id, n + 1), &signature->parameters[n]);
    Call call = {.text = "call *%r11", .signature = signature, .arguments = arguments};
    if (signature->result.is_aggregate)
        call.result_memory = x86_address(s, ir_operand(s->func, id, signature->parameter_count + 1));
    uint32_t callee = ir_direct_callee(s->func, id);
    if (callee != IR_NO_INDEX) {
        X86Reference reference = x86_reference(s->symbols, callee, true);
        call.text = arena_printf(s->arena, "call %s%s", reference.name, reference.is_near ? "" : "@PLT");
        s->function->calls_setjmp |= (module->symbols.items[callee].flags & IR_SYMBOL_RETURNS_TWICE) != 0;
    } else {
        call.callee = x86_operand_value(s, id, 0).low;
    }
    return make_call(s, &call);
}

static void add_unnamed_registers(X86Selector *s, Pins *pins) {
    for (uint32_t n = s->named_arguments.general; n < X86_GENERAL_ARGUMENTS; n++)
        pins->items[pins->count++] = x86_new_pinned(s, x86_general_arguments[n]);
    for (uint32_t n = s->named_arguments.vector; n < X86_VECTOR_ARGUMENTS; n++)
        pins->items[pins->count++] = x86_new_pinned(s, X86_XMM0 + n);
}

static X86Value receive_parameter(X86Selector *s, const IrPassing *passing, const X86Placement *placement,
                                  X86Value parts) {
    X86Operand incoming = x86_memory(X86_AT_INCOMING, (int64_t)placement->offset);
    if (passing->is_aggregate)
        return x86_scalar(IR_POINTER, placement->in_memory ? incoming : assemble(s, placement, parts));
    return placement->in_memory ? x86_load(s, passing->type, incoming) : parts;
}

void x86_select_entry(X86Selector *s) {
    const IrSignature *signature = s->signature;
    X86Placement result = x86_place_result(&signature->result);
    X86Placement *placements = ARENA_ARRAY(s->arena, X86Placement, signature->parameter_count);
    Pins pins = {0};
    s->named_arguments = x86_first_argument(&result);
    if (result.in_memory) {
        s->result_address = x86_new_register(s->function, 8);
        pins.items[pins.count++] = x86_pinned(s->result_address, X86_RDI);
    }
    for (uint32_t n = 0; n < signature->parameter_count; n++) {
        placements[n] = x86_place_argument(&s->named_arguments, &signature->parameters[n]);
        s->parameters[n] = expect(s, &pins, &placements[n], signature->parameters[n].type);
    }
    uint32_t named_count = pins.count;
    if (signature->is_variadic)
        add_unnamed_registers(s, &pins);
    x86_add_pinned(s, NULL, 0, pins.items, pins.count, X86_NONE);
    if (signature->is_variadic)
        s->register_save_area =
            x86_save_argument_registers(s, pins.items + named_count, pins.count - named_count);
    for (uint32_t n = 0; n < signature->parameter_count; n++)
        s->parameters[n] = receive_parameter(s, &signature->parameters[n], &placements[n], s->parameters[n]);
}

void x86_select_return(X86Selector *s, IrValueId id) {
    const IrPassing *passing = &s->signature->result;
    X86Placement placement = x86_place_result(passing);
    Pins pins = {0};
    if (placement.in_memory)
        pins.items[pins.count++] = x86_pinned(s->result_address, X86_RAX);
    /* A function that runs off its end has no aggregate to copy. */
    bool has_result =
        ir_value(s->func, id)->operand_count > 0 &&
        !(passing->is_aggregate && ir_value(s->func, ir_operand(s->func, id, 0))->op == IR_UNDEFINED);
    if (has_result) {
        X86Value value = promoted(s, passed_value(s, ir_operand(s->func, id, 0), passing), passing);
        if (placement.in_memory)
            write_to(s, x86_pointed_to(s, s->result_address), value, placement.size);
        else
            send(s, &pins, &placement, value);
        for (uint32_t n = placement.x87_count; n-- > 0;)
            x86_push_x87(s, passing->is_aggregate
                                ? x86_load(s, IR_F80, x86_displaced(value.low, 16 * (int64_t)n))
                                : value);
    }
    x86_add(s, X86_RETURN, NULL, X86_NONE, pins.items, pins.count);
}
