/* Prints functions; body_parser.c reads them. Names follow the order of the text, not the IDs, so the text of
 * a function does not depend on how it was built. */
#include "ir/core/printer.h"

#include "ir/core/declarations.h"
#include "ir/core/literal.h"
#include "ir/core/typing.h"

#include <inttypes.h>
#include <string.h>

enum { NOTE_COLUMN = 44, MOST_STRING_BYTES = 32 };

struct IrPrinter {
    const IrFunc *func;
    IrPrintOptions options;
    const char **names; /* By value; NULL for one that gives nothing or has no line. */
    const char *const *variable_labels, *const *field_labels;
};

static bool has_no_line(const IrPrinter *printer, const IrValue *value) {
    return printer->options.is_compact && (value->op == IR_READ || value->op == IR_CONSTANT ||
                                           value->op == IR_GLOBAL || value->op == IR_LOCAL);
}

static bool is_version(const IrFunc *func, const IrValue *value) {
    return (value->op == IR_PHI || value->op == IR_ASSIGN || value->op == IR_UNDEFINED) &&
           value->immediate != IR_NO_INDEX && func->variables.items[value->immediate].name;
}

static void name_values(IrPrinter *printer) {
    const IrFunc *func = printer->func;
    uint32_t *versions = ARENA_ARRAY(func->arena, uint32_t, func->variables.count);
    uint32_t numbered = 0;
    bool *names_parameter = ARENA_ARRAY(func->arena, bool, func->variables.count);
    for (uint32_t block = 0; block < func->blocks.count; block++) {
        const IrValueList *values = &func->blocks.items[block].values;
        for (uint32_t i = 0; i < values->count; i++) {
            const IrValue *value = ir_value(func, values->items[i]);
            const char **name = &printer->names[values->items[i].index];
            uint32_t variable = (uint32_t)value->immediate;
            if (is_version(func, value)) {
                *name = arena_printf(func->arena, "%s.%u", printer->variable_labels[variable],
                                     ++versions[variable]);
            } else if (value->op == IR_PARAMETER && variable < func->variables.count &&
                       !names_parameter[variable]) {
                *name = arena_printf(func->arena, "%%%s", printer->variable_labels[variable]);
                names_parameter[variable] = true;
            } else if (value->type != IR_VOID && !has_no_line(printer, value)) {
                *name = arena_printf(func->arena, "%%%u", ++numbered);
            }
        }
    }
}

static IrPrinter *new_printer(const IrFunc *func, IrPrintOptions options, const char *const *field_labels) {
    IrPrinter *printer = ARENA_NEW(func->arena, IrPrinter);
    *printer = (IrPrinter){.func = func,
                           .options = options,
                           .names = ARENA_ARRAY(func->arena, const char *, func->values.count),
                           .variable_labels = ir_variable_labels(func),
                           .field_labels = field_labels};
    name_values(printer);
    return printer;
}

IrPrinter *ir_printer_new(const IrFunc *func, IrPrintOptions options) {
    return new_printer(func, options, ir_field_labels(func->module, func->arena));
}

static void print_constant(const IrModule *module, const IrValue *value, GString *out) {
    if (value->type == IR_BOOL)
        g_string_append(out, value->immediate ? "true" : "false");
    else if (value->type == IR_POINTER && value->immediate == 0)
        g_string_append(out, "null");
    else if (!ir_type_is_floating(value->type))
        literal_integer(out, value->immediate, ir_type_bits(module, value->type), value->flags & IR_SIGNED);
    else if (!literal_floating(out, value->immediate, value->type))
        literal_hexadecimal(out, value->immediate);
}

static void print_global(const IrSymbol *symbol, GString *out) {
    const IrDatum *text =
        symbol->flags & IR_SYMBOL_STRING && symbol->data.count == 1 ? symbol->data.items : NULL;
    if (text && text->bytes && text->offset == 0 && text->size <= MOST_STRING_BYTES)
        literal_string(out, text->bytes, MIN(text->size, symbol->size - 1));
    else
        ir_print_symbol_name(symbol, out);
}

void ir_print_operand(const IrPrinter *printer, IrValueId id, GString *out) {
    const IrFunc *func = printer->func;
    while (printer->options.is_compact && ir_value(func, id)->op == IR_READ)
        id = ir_operand(func, id, 0);
    const IrValue *value = ir_value(func, id);
    if (!has_no_line(printer, value))
        g_string_append(out, printer->names[id.index] ? printer->names[id.index] : "%?");
    else if (value->op == IR_CONSTANT)
        print_constant(func->module, value, out);
    else if (value->op == IR_GLOBAL)
        print_global(&func->module->symbols.items[value->immediate], out);
    else
        g_string_append_printf(out, "&%s", printer->variable_labels[value->immediate]);
}

/* Returns whether it printed anything. Signatures and cases come after the operands. */
static bool print_immediate(const IrPrinter *printer, const IrValue *value, GString *out) {
    const IrFunc *func = printer->func;
    size_t start = out->len;
    switch (ir_op_info[value->op].immediate) {
    case IR_HAS_BITS: print_constant(func->module, value, g_string_append_c(out, ' ')); break;
    case IR_HAS_NUMBER: g_string_append_printf(out, " %" PRIu64, (uint64_t)value->immediate); break;
    case IR_HAS_SYMBOL:
        ir_print_symbol_name(&func->module->symbols.items[value->immediate], g_string_append_c(out, ' '));
        break;
    case IR_HAS_FIELD: g_string_append_printf(out, " %s", printer->field_labels[value->immediate]); break;
    case IR_HAS_OP: g_string_append_printf(out, " %s", ir_op_info[value->immediate].text); break;
    case IR_HAS_VARIABLE:
        if (value->immediate != IR_NO_INDEX && !is_version(func, value) && !printer->options.is_compact)
            g_string_append_printf(out, " &%s", printer->variable_labels[value->immediate]);
        break;
    default: break;
    }
    return out->len > start;
}

static void print_cases(const IrFunc *func, IrValueId id, GString *out) {
    const IrValue *value = ir_value(func, id);
    const IrSwitch *table = &func->switches.items[value->immediate];
    const IrBlockList *successors = &ir_block(func, value->block)->successors;
    unsigned bits = ir_type_bits(func->module, ir_value(func, ir_operand(func, id, 0))->type);
    bool *has_case = ARENA_ARRAY(func->arena, bool, successors->count);
    g_string_append_printf(out, ", %sb%u", table->has_default ? "default: " : "", successors->items[0].index);
    for (uint32_t i = 0; i < table->cases.count; i++) {
        const IrCase *range = &table->cases.items[i];
        literal_integer(g_string_append(out, ", "), range->low & ir_bit_mask(bits), bits,
                        value->flags & IR_SIGNED);
        if (range->high != range->low)
            literal_integer(g_string_append(out, " to "), range->high & ir_bit_mask(bits), bits,
                            value->flags & IR_SIGNED);
        g_string_append_printf(out, ": b%u", successors->items[range->successor].index);
        has_case[range->successor] = true;
    }
    for (uint32_t i = 1; i < successors->count; i++)
        if (!has_case[i])
            g_string_append_printf(out, ", b%u", successors->items[i].index);
    if (table->covers_enum)
        g_string_append(out, " exhaustive");
}

static void print_operands(const IrPrinter *printer, IrValueId id, GString *out) {
    const IrValue *value = ir_value(printer->func, id);
    const char *separator = print_immediate(printer, value, out) ? ", " : " ";
    for (uint32_t n = 0; n < value->operand_count; n++, separator = ", ")
        ir_print_operand(printer, ir_operand(printer->func, id, n), g_string_append(out, separator));
    const IrBlockList *successors = &ir_block(printer->func, value->block)->successors;
    if (value->op == IR_SWITCH)
        print_cases(printer->func, id, out);
    else if (ir_op_has(value->op, IR_TERMINATES))
        for (uint32_t i = 0; i < successors->count; i++, separator = ", ")
            g_string_append_printf(out, "%sb%u", separator, successors->items[i].index);
}

static void print_particulars(const IrPrinter *printer, const IrValue *value, GString *out) {
    bool is_compact = printer->options.is_compact;
    if (ir_op_info[value->op].immediate == IR_HAS_SIGNATURE && !is_compact)
        ir_print_signature(&printer->func->module->signatures.items[value->immediate],
                           g_string_append_c(out, ' '));
    ir_print_flags(is_compact ? value->flags & (IR_VOLATILE | IR_ATOMIC) : value->flags, ir_flag_text,
                   IR_FLAG_COUNT, out);
    if (value->name)
        ir_print_quoted(value->name, g_string_append(out, " name "));
    if (printer->options.shows_spans)
        ir_print_span(value->span, out);
}

static bool shows_type(const IrPrinter *printer, const IrValue *value) {
    const char *types = ir_op_info[value->op].types;
    if (value->type == IR_VOID || ir_letter_type(printer->func->module, types[0]) != IR_TYPE_COUNT)
        return false;
    return !printer->options.is_compact || (types[2] != '=' && value->op != IR_UNDEFINED);
}

static void print_value_note(const IrPrinter *printer, IrValueId id, size_t line_start, GString *out) {
    g_autoptr(GString) note = g_string_new(NULL);
    printer->options.value_note(printer->options.context, printer, id, note);
    size_t width = out->len - line_start;
    if (note->len)
        g_string_append_printf(out, "%*s ; %s", (int)(NOTE_COLUMN - MIN(width, NOTE_COLUMN)), "", note->str);
}

static void print_value(const IrPrinter *printer, IrValueId id, GString *out) {
    const IrValue *value = ir_value(printer->func, id);
    size_t line_start = out->len;
    g_string_append(out, "    ");
    if (printer->names[id.index])
        g_string_append_printf(out, "%s = ", printer->names[id.index]);
    g_string_append(out, ir_op_info[value->op].text);
    if (shows_type(printer, value))
        g_string_append_printf(out, " %s", ir_type_text[value->type]);
    print_operands(printer, id, out);
    print_particulars(printer, value, out);
    if (printer->options.value_note)
        print_value_note(printer, id, line_start, out);
    g_string_append_c(out, '\n');
}

static void print_block_note(const IrPrinter *printer, IrBlockId block, GString *out) {
    g_autoptr(GString) note = g_string_new(NULL);
    printer->options.block_note(printer->options.context, printer, block, note);
    g_auto(GStrv) lines = g_strsplit(note->str, "\n", 0);
    for (char **line = lines; *line; line++)
        if (**line)
            g_string_append_printf(out, "    ; %s\n", *line);
}

void ir_print_block(const IrPrinter *printer, IrBlockId id, GString *out) {
    const IrBlock *block = ir_block(printer->func, id);
    g_string_append_printf(out, "b%u:", id.index);
    for (uint32_t i = 0; i < block->predecessors.count; i++)
        g_string_append_printf(out, "%s b%u", i ? "," : " from", block->predecessors.items[i].index);
    g_string_append_c(out, '\n');
    if (printer->options.block_note)
        print_block_note(printer, id, out);
    for (uint32_t i = 0; i < block->values.count; i++)
        if (!has_no_line(printer, ir_value(printer->func, block->values.items[i])))
            print_value(printer, block->values.items[i], out);
}

static void print_compact_heading(const IrPrinter *printer, GString *out) {
    const IrFunc *func = printer->func;
    const IrSignature *signature = ir_func_signature(func);
    ir_print_symbol_name(&func->module->symbols.items[func->symbol], g_string_append(out, "function "));
    g_string_append_c(out, '(');
    for (uint32_t n = 0; n < signature->parameter_count; n++)
        g_string_append_printf(out, "%s%s: %s", n ? ", " : "",
                               n < func->variables.count ? printer->variable_labels[n] : "$",
                               ir_type_text[signature->parameters[n].type]);
    if (signature->is_variadic)
        g_string_append(out, signature->parameter_count ? ", ..." : "...");
    g_string_append_printf(out, ") -> %s {\n", ir_type_text[signature->result.type]);
}

static void print_exact_heading(const IrPrinter *printer, GString *out) {
    const IrFunc *func = printer->func;
    bool shows_spans = printer->options.shows_spans;
    ir_print_symbol(func->module, func->symbol, printer->field_labels, shows_spans, out);
    g_string_append(out, " {");
    if (shows_spans)
        ir_print_span(func->span, out);
    for (uint32_t i = 0; i < func->variables.count; i++) {
        ir_print_variable(&func->variables.items[i], printer->variable_labels[i], func->arena,
                          g_string_append(out, "\n    "));
        if (shows_spans)
            ir_print_span(func->variables.items[i].span, out);
    }
    g_string_append_c(out, '\n');
}

static void print_func(const IrPrinter *printer, GString *out) {
    if (printer->options.is_compact)
        print_compact_heading(printer, out);
    else
        print_exact_heading(printer, out);
    for (IrBlockId block = {0}; block.index < printer->func->blocks.count; block.index++)
        ir_print_block(printer, block, out);
    g_string_append(out, "}\n");
}

void ir_print_func(const IrFunc *func, IrPrintOptions options, GString *out) {
    print_func(ir_printer_new(func, options), out);
}

void ir_print_module(const IrModule *module, IrPrintOptions options, GString *out) {
    Arena *arena = arena_new();
    const char **field_labels = ir_field_labels(module, arena);
    ir_print_tables(module, field_labels, arena, out);
    for (uint32_t symbol = 0; symbol < module->symbols.count; symbol++) {
        if (module->symbols.items[symbol].body) {
            Arena *scratch = arena_new();
            print_func(new_printer(ir_module_open(module, symbol, scratch), options, field_labels), out);
            arena_free(scratch);
        } else {
            ir_print_symbol(module, symbol, field_labels, options.shows_spans, out);
            g_string_append_c(out, '\n');
        }
    }
    arena_free(arena);
}
