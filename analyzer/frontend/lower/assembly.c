/* Inline assembly. An empty template only moves operands; any other is opaque, and may do anything to
 * them. */
#include "analyzer/frontend/lower/internal.h"

static const char description[] = "inline assembly";

typedef struct {
    Object object;   /* For an output, and for an operand in memory. */
    IrValueId input; /* What its register holds before; for an operand in memory, the address. */
} Slot;

static Slot lower_slot(Builder *builder, const AstAsmOperand *operand) {
    if (!operand->is_written && !operand->in_memory)
        return (Slot){.input = lower_value(builder, operand->value)};
    Slot slot = {.object = lower_object(builder, operand->value)};
    if (operand->in_memory)
        slot.input = slot.object.address;
    else if (operand->is_read)
        slot.input = load(builder, slot.object);
    return slot;
}

static IrValueId output_value(Builder *builder, const AstAsm *assembly, const Slot *slots, uint32_t index) {
    const AstType *type = slots[index].object.type;
    Operand source = {slots[index].input, type};
    for (uint32_t i = 0; i < assembly->operands.count; i++)
        if (assembly->operands.items[i].tied_output == index)
            source = (Operand){slots[i].input, assembly->operands.items[i].value->type};
    if (!assembly->is_empty)
        return emit_opaque(builder, description, type, (IrValueList){0});
    if (!source.id.index) /* The register holds whatever it held. */
        source.id = emit_constant(builder, type->scalar, 0);
    return emit(builder, IR_HIDE, type->scalar, sign_flag(type), convert(builder, source, type), IR_NO_VALUE);
}

/* `asm goto` goes on, or to any one of its labels. */
static void lower_jumps(Builder *builder, const AstAsm *assembly) {
    for (uint32_t i = 0; i < assembly->labels.count; i++) {
        AstLabel *taken = new_label(builder);
        AstLabel *next = new_label(builder);
        IrValueId choice =
            emit(builder, IR_HIDE, IR_BOOL, 0, emit_constant(builder, IR_BOOL, 0), IR_NO_VALUE);
        emit_branch(builder, choice, IR_SYNTHETIC, taken, next);
        place_label(builder, taken);
        leave_for(builder, assembly->labels.items[i]);
        emit_jump(builder, assembly->labels.items[i]);
        place_label(builder, next);
    }
}

void lower_assembly(Builder *builder, const AstAsm *assembly) {
    uint32_t count = assembly->operands.count;
    Slot *slots = ARENA_ARRAY(builder->arena, Slot, count);
    IrValueList inputs = {0};
    for (uint32_t i = 0; i < count; i++) {
        slots[i] = lower_slot(builder, &assembly->operands.items[i]);
        if (slots[i].input.index)
            VECTOR_PUSH(builder->arena, inputs, slots[i].input);
    }
    IrValue shape = {.op = IR_OPAQUE, .flags = assembly->is_empty ? IR_EMPTY : 0, .name = description};
    emit_value(builder, shape, inputs.items, inputs.count);
    Context outer = add_flags(builder, IR_SYNTHETIC);
    for (uint32_t i = 0; i < count; i++)
        if (assembly->operands.items[i].is_written && !assembly->operands.items[i].in_memory)
            store(builder, slots[i].object, output_value(builder, assembly, slots, i));
    lower_jumps(builder, assembly);
    builder->context = outer;
}
