/* Emission: each instruction in physical terms, with the spill code that its operands need. */
#include "ir/x86/emit.h"

#include "ir/x86/data.h"
#include "ir/x86/layout.h"
#include "ir/x86/writer.h"

#include <string.h>

#define CHECK_ROUTINE ".Lssalint.check_failed"

/* A jump to a block this short that ends in a jump table gets a copy of it. An interpreter's handlers then
 * have an indirect jump each, which the processor predicts apart. */
enum { COPIED_DISPATCH_LIMIT = 8 };

static const char *const condition_names[] = {"e", "ne", "l", "ge", "le", "g", "b", "ae", "be", "a"};

typedef struct {
    X86Writer writer;
    const char *prefix;
    const X86Block *next; /* In the layout. */
    GString *failures;    /* The code and the messages of failed checks, which go after the function. */
    uint32_t check_count;
} Emitter;

static X86Operand scratch_like(X86Operand operand) {
    return x86_register(operand.size == X86_VECTOR_SIZE ? X86_XMM15 : X86_RAX, operand.size);
}

static bool mentions(X86Operand operand, X86Register physical) {
    return operand.base == physical || operand.index == physical;
}

/* `operand` is virtual. Returns it located, and in a register unless it is an immediate. */
static X86Operand out_of_memory(const X86Writer *writer, X86Operand operand) {
    X86Operand place = x86_locate(writer, operand);
    if (place.kind != X86_MEMORY)
        return place;
    if (operand.kind == X86_MEMORY)
        x86_write(writer, "mov", place, scratch_like(place));
    else
        x86_write_move(writer, scratch_like(place), place);
    return scratch_like(place);
}

static void emit_unary(const X86Writer *writer, const X86Instruction *instruction) {
    X86Operand result = x86_locate(writer, instruction->results[0]);
    X86Operand work = result.kind == X86_REGISTER ? result : scratch_like(result);
    X86Operand input = x86_locate(writer, instruction->inputs[0]);
    /* This conversion keeps the rest of the register, and so would wait for its last writer. */
    if (g_str_has_prefix(instruction->text, "cvtsi"))
        x86_write(writer, "xorps", work, work);
    x86_write(writer, instruction->text, input, work);
    x86_write_move(writer, result, work);
}

/* An addition into a third register needs no move. */
static bool emit_as_address(const X86Writer *writer, X86Operand work, X86Operand first, X86Operand second) {
    if (first.kind != X86_REGISTER || second.kind == X86_MEMORY || first.base == work.base)
        return false;
    X86Operand sum = {.kind = X86_MEMORY, .base = first.base, .index = second.base, .scale = 1};
    x86_write(writer, "lea", x86_displaced(sum, second.number), work);
    return true;
}

static void emit_binary(const X86Writer *writer, const X86Instruction *instruction) {
    X86Operand result = x86_locate(writer, instruction->results[0]);
    X86Operand first = x86_locate(writer, instruction->inputs[0]);
    X86Operand second = x86_locate(writer, instruction->inputs[1]);
    if (instruction->commutes && first.kind != X86_IMMEDIATE && x86_same_place(second, result)) {
        second = first;
        first = result;
    }
    bool destroys_second = mentions(second, result.base) && !x86_same_place(first, result);
    X86Operand work = result.kind == X86_REGISTER && !destroys_second ? result : scratch_like(result);
    if (strcmp(instruction->text, "add") != 0 || !emit_as_address(writer, work, first, second)) {
        x86_write_move(writer, work, first);
        x86_write(writer, instruction->text, second, work);
    }
    x86_write_move(writer, result, work);
}

static void emit_store(const X86Writer *writer, const X86Instruction *instruction) {
    X86Operand value = out_of_memory(writer, instruction->inputs[1]);
    x86_write(writer, instruction->text, value, x86_locate(writer, instruction->inputs[0]));
}

static void emit_copy(const X86Writer *writer, const X86Instruction *instruction) {
    X86Move *moves = ARENA_ARRAY(writer->function->arena, X86Move, instruction->input_count);
    for (uint32_t n = 0; n < instruction->input_count; n++)
        moves[n] = (X86Move){x86_locate(writer, instruction->results[n]),
                             x86_locate(writer, instruction->inputs[n])};
    x86_write_parallel_moves(writer, moves, instruction->input_count);
}

static void move_pins(const X86Writer *writer, const X86Operand *operands, uint32_t count, bool inward) {
    X86Move moves[X86_FIRST_VIRTUAL];
    for (uint32_t n = 0; n < count; n++) {
        X86Operand pin = x86_register(operands[n].pin, operands[n].size);
        X86Operand home = x86_locate(writer, operands[n]);
        moves[n] = inward ? (X86Move){pin, home} : (X86Move){home, pin};
    }
    x86_write_parallel_moves(writer, moves, count);
}

static void move_saved(const X86Writer *writer, const X86Instruction *instruction, bool to_slots) {
    for (uint32_t n = 0; n < instruction->saved.count; n++) {
        X86Operand slot = x86_slot_of(writer, instruction->saved.items[n]);
        X86Operand home = x86_locate(writer, x86_register(instruction->saved.items[n], slot.size));
        x86_write_move(writer, to_slots ? slot : home, to_slots ? home : slot);
    }
}

static void emit_pinned(const X86Writer *writer, const X86Instruction *instruction) {
    move_saved(writer, instruction, true);
    move_pins(writer, instruction->inputs, instruction->input_count, true);
    if (instruction->text)
        x86_write(writer, instruction->text, (X86Operand){0}, (X86Operand){0});
    move_pins(writer, instruction->results, instruction->result_count, false);
    move_saved(writer, instruction, false);
}

static void emit_comparison(const X86Writer *writer, const X86Instruction *instruction) {
    X86Operand left = instruction->inputs[0];
    X86Operand right = instruction->inputs[1];
    bool left_may_be_memory = right.kind == X86_IMMEDIATE;
    left = left_may_be_memory ? x86_locate(writer, left) : out_of_memory(writer, left);
    x86_write(writer, instruction->text, x86_locate(writer, right), left);
}

static void emit_test(const X86Writer *writer, const X86Instruction *instruction) {
    X86Operand result = x86_locate(writer, instruction->results[0]);
    X86Operand work = x86_sized(result.kind == X86_REGISTER ? result : scratch_like(result), 4);
    emit_comparison(writer, instruction);
    g_string_append_printf(writer->out, "\tset%s %%al\n", condition_names[instruction->condition]);
    x86_write(writer, "movzbl", x86_register(X86_RAX, 1), work);
    x86_write_move(writer, result, work);
}

static void emit_check(Emitter *emitter, const X86Instruction *instruction) {
    uint32_t number = emitter->check_count++;
    size_t length = strlen(instruction->message);
    emit_comparison(&emitter->writer, instruction);
    g_string_append_printf(emitter->writer.out, "\tj%s %s.failed%u\n",
                           condition_names[x86_opposite(instruction->condition)], emitter->prefix, number);
    /* The call's return address is the message. */
    g_string_append_printf(emitter->failures, "%s.failed%u:\n\tmov $%zu, %%edx\n\tcall " CHECK_ROUTINE "\n",
                           emitter->prefix, number, length);
    x86_emit_bytes(emitter->failures, instruction->message, length);
}

static void emit_jump(const Emitter *emitter, const char *condition, const X86Block *target) {
    g_string_append_printf(emitter->writer.out, "\tj%s %s.%u\n", condition, emitter->prefix, target->index);
}

static void emit_instructions(Emitter *emitter, const X86Block *block);

static void continue_at(Emitter *emitter, const X86Block *target) {
    if (target == emitter->next)
        return;
    uint32_t count = target->instructions.count;
    if (count <= COPIED_DISPATCH_LIMIT && target->instructions.items[count - 1].form == X86_TABLE)
        emit_instructions(emitter, target);
    else
        emit_jump(emitter, "mp", target);
}

static void emit_branch(Emitter *emitter, const X86Instruction *instruction, const X86Block *block) {
    const X86Block *if_true = block->successors.items[0];
    const X86Block *if_false = block->successors.items[1];
    bool inverts = if_true == emitter->next;
    emit_comparison(&emitter->writer, instruction);
    emit_jump(emitter,
              condition_names[inverts ? x86_opposite(instruction->condition) : instruction->condition],
              inverts ? if_false : if_true);
    continue_at(emitter, inverts ? if_true : if_false);
}

static void emit_table_jump(const Emitter *emitter, const X86Instruction *instruction,
                            const X86Block *block) {
    const X86Writer *writer = &emitter->writer;
    X86Operand entry = {.kind = X86_MEMORY, .base = X86_R11, .scale = 8};
    entry.index = out_of_memory(writer, instruction->inputs[0]).base;
    g_string_append_printf(writer->out, "\tlea %s.table%u(%%rip), %%r11\n", emitter->prefix, block->index);
    x86_write(writer, "jmp *", entry, (X86Operand){0});
}

static void emit_instructions(Emitter *emitter, const X86Block *block) {
    const X86Writer *writer = &emitter->writer;
    for (uint32_t n = 0; n < block->instructions.count; n++) {
        const X86Instruction *instruction = &block->instructions.items[n];
        switch (instruction->form) {
        case X86_UNARY: emit_unary(writer, instruction); break;
        case X86_BINARY: emit_binary(writer, instruction); break;
        case X86_STORE: emit_store(writer, instruction); break;
        case X86_COPY: emit_copy(writer, instruction); break;
        case X86_PINNED: emit_pinned(writer, instruction); break;
        case X86_TEST: emit_test(writer, instruction); break;
        case X86_CHECK: emit_check(emitter, instruction); break;
        case X86_BRANCH: emit_branch(emitter, instruction, block); break;
        case X86_JUMP: continue_at(emitter, block->successors.items[0]); break;
        case X86_TABLE: emit_table_jump(emitter, instruction, block); break;
        case X86_TRAP: g_string_append(writer->out, "\tud2\n"); break;
        case X86_RETURN:
            emit_pinned(writer, instruction);
            x86_write_epilogue(writer);
            break;
        }
    }
}

static void emit_table(const Emitter *emitter, const X86Block *block) {
    GString *out = emitter->writer.out;
    g_string_append_printf(out, "\t.pushsection .data.rel.ro,\"aw\"\n\t.balign 8\n%s.table%u:\n",
                           emitter->prefix, block->index);
    for (uint32_t n = 0; n < block->successors.count; n++)
        g_string_append_printf(out, "\t.quad %s.%u\n", emitter->prefix, block->successors.items[n]->index);
    g_string_append(out, "\t.popsection\n");
}

void x86_emit(const X86Function *function, const char *prefix, GString *out) {
    g_autoptr(GString) failures = g_string_new(NULL);
    Emitter emitter = {.writer = x86_writer_new(out, function), .prefix = prefix, .failures = failures};
    X86BlockList layout = x86_lay_out(function);
    g_string_append(out, "\t.cfi_startproc\n");
    x86_write_prologue(&emitter.writer);
    for (uint32_t n = 0; n < layout.count; n++) {
        const X86Block *block = layout.items[n];
        emitter.next = n + 1 < layout.count ? layout.items[n + 1] : NULL;
        g_string_append_printf(out, "%s.%u:\n", prefix, block->index);
        emit_instructions(&emitter, block);
        if (block->instructions.items[block->instructions.count - 1].form == X86_TABLE)
            emit_table(&emitter, block);
    }
    g_string_append(out, failures->str);
    g_string_append(out, "\t.cfi_endproc\n");
}

/* write(2, message, rdx), then abort(). */
void x86_emit_check_routine(GString *out) {
    g_string_append(out,
                    "\t.text\n" CHECK_ROUTINE ":\n\tpop %rsi\n\tmov $2, %edi\n\tmov $1, %eax\n\tsyscall\n"
                    "\tcall abort@PLT\n");
}
