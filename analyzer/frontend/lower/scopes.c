/* The lifetimes of automatic objects (C17 6.2.4), and GNU's cleanup attribute. */
#include "analyzer/frontend/lower/internal.h"

void add_variable(Builder *builder, AstVariable *variable) {
    const AstType *type = variable->type->is_variable ? builder->basic->pointer_type : variable->type;
    IrVariable entry = {.name = variable->name,
                        .type = type->scalar,
                        .flags = variable->flags,
                        .size = type->size,
                        .alignment = variable->type->is_variable ? type->alignment : variable->alignment,
                        .span = ast_place_span(variable->origin.place, builder->unit->arena)};
    if (variable->type->is_variable)
        entry.flags &= IR_VARIABLE_FROM_MACRO | IR_VARIABLE_MAYBE_UNUSED;
    variable->slot = add_slot(builder, entry);
}

static void allocate_array(Builder *builder, AstVariable *variable) {
    Object saved = new_temporary(builder, builder->basic->pointer_type);
    Context outer = add_flags(builder, IR_SYNTHETIC);
    store(builder, saved, emit(builder, IR_SAVE_STACK, IR_POINTER, 0, IR_NO_VALUE, IR_NO_VALUE));
    variable->saved_stack = saved.address;
    IrValueId size = size_of(builder, variable->type);
    IrValueId storage = emit_with(builder, IR_ALLOCA, IR_POINTER, variable->alignment, size, IR_NO_VALUE);
    emit(builder, IR_STORE, IR_VOID, IR_INITIALIZER, variable->slot, storage);
    builder->context = outer;
}

/* A jump past the declaration revives the object unseen, so such a one is never said to die. */
static bool ends_visibly(const AstScope *scope, const AstVariable *variable) {
    bool may_be_bypassed = scope->bypass_begin <= variable->serial && variable->serial < scope->bypass_end;
    return scope->parent && !may_be_bypassed && !variable->type->is_variable &&
           (variable->is_addressed || ast_is_aggregate(variable->type));
}

void declare(Builder *builder, AstVariable *variable, const AstInit *init) {
    add_variable(builder, variable);
    if (variable->type->is_variable)
        allocate_array(builder, variable);
    else
        emit(builder, IR_DECLARE, IR_VOID, 0, variable->slot, IR_NO_VALUE);
    if (init && variable->type->is_variable) {
        Operand arguments[] = {
            {emit(builder, IR_LOAD, IR_POINTER, 0, variable->slot, IR_NO_VALUE),
             builder->basic->pointer_type},
            {emit_constant(builder, builder->basic->int_type->scalar, 0), builder->basic->int_type},
            {size_of(builder, variable->type), builder->basic->size_type}};
        call_library(builder, "memset", builder->basic->pointer_type, arguments, G_N_ELEMENTS(arguments));
    } else if (init) {
        initialize(builder, (Object){variable->slot, variable->type, NULL}, init);
    }
    if (variable->cleanup || variable->type->is_variable || ends_visibly(builder->scope, variable))
        VECTOR_PUSH(builder->arena, builder->scope->live, variable);
}

static void run_cleanup(Builder *builder, const AstVariable *variable) {
    if (!variable->cleanup || !is_reached(builder))
        return;
    Operand address = {variable->slot,
                       ast_pointer_type(builder->arena, builder->basic->pointer_type, variable->type)};
    if (variable->type->is_variable)
        address.id = emit(builder, IR_LOAD, IR_POINTER, 0, variable->slot, IR_NO_VALUE);
    call_symbol(builder, variable->cleanup, &address, 1);
}

/* Undoes the declarations from `serial` on, the latest first. Only the end of a block ends a fixed object's
 * life. */
static void unwind(Builder *builder, const AstScope *scope, uint32_t serial, bool ends_block) {
    Context outer = add_flags(builder, IR_SYNTHETIC);
    for (uint32_t i = scope->live.count; i > 0 && scope->live.items[i - 1]->serial >= serial; i--) {
        const AstVariable *variable = scope->live.items[i - 1];
        run_cleanup(builder, variable);
        if (!is_reached(builder))
            break;
        if (variable->type->is_variable) {
            IrValueId saved = emit(builder, IR_LOAD, IR_POINTER, 0, variable->saved_stack, IR_NO_VALUE);
            emit(builder, IR_RESTORE_STACK, IR_VOID, 0, saved, IR_NO_VALUE);
        } else if (ends_block && ends_visibly(scope, variable)) {
            emit(builder, IR_END_SCOPE, IR_VOID, 0, variable->slot, IR_NO_VALUE);
        }
    }
    builder->context = outer;
}

void leave_for(Builder *builder, const AstLabel *label) {
    const AstScope *from = builder->scope;
    const AstScope *to = label->scope;
    while (from != to) {
        if (from->depth < to->depth) {
            to = to->parent;
        } else {
            unwind(builder, from, 0, true);
            from = from->parent;
        }
    }
    unwind(builder, from, label->serial, false);
}

void close_scope(Builder *builder) {
    Context outer =
        enter(builder, (AstOrigin){builder->scope->end, builder->context.origin.flags & IR_MACRO});
    unwind(builder, builder->scope, 0, true);
    builder->context = outer;
    builder->scope = builder->scope->parent;
}

void run_cleanups(Builder *builder) {
    Context outer = add_flags(builder, IR_SYNTHETIC);
    for (const AstScope *scope = builder->scope; scope && builder->definition->has_cleanups;
         scope = scope->parent)
        for (uint32_t i = scope->live.count; i-- > 0;)
            run_cleanup(builder, scope->live.items[i]);
    builder->context = outer;
}
