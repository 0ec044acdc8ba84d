/* Prints declarations; parser.c reads them. A property that has its default value is left out. */
#include "ir/core/declarations.h"

#include "ir/core/literal.h"
#include "ir/core/words.h"

#include <inttypes.h>
#include <string.h>

static char *as_word(const char *text) {
    char *word = g_strconcat(g_ascii_isdigit(text[0]) ? "_" : "", text, NULL);
    for (char *at = word; *at; at++)
        if (!ir_is_word_character(*at) || *at == '.' || *at == '$')
            *at = '_';
    return word;
}

/* `stems` counts the labels that each stem has given. */
static const char *unique_label(Arena *arena, GHashTable *stems, const char *stem) {
    unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(stems, stem)) + 1;
    const char *kept = arena_string(arena, stem);
    g_hash_table_insert(stems, (void *)kept, GUINT_TO_POINTER(count));
    return count == 1 && stem[0] ? kept : arena_printf(arena, "%s$%u", stem, count);
}

const char **ir_field_labels(const IrModule *module, Arena *arena) {
    const char **labels = ARENA_ARRAY(arena, const char *, module->fields.count);
    g_autoptr(GHashTable) stems = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < module->fields.count; i++) {
        g_autofree char *record = as_word(module->fields.items[i].record);
        g_autofree char *name = as_word(module->fields.items[i].name);
        g_autofree char *stem = g_strconcat(record[0] ? record : "_", ".", name, NULL);
        labels[i] = unique_label(arena, stems, stem);
    }
    return labels;
}

const char **ir_variable_labels(const IrFunc *func) {
    static const char *const constants[] = {"null", "true", "false"};
    const char **labels = ARENA_ARRAY(func->arena, const char *, func->variables.count);
    g_autoptr(GHashTable) stems = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < G_N_ELEMENTS(constants); i++)
        unique_label(func->arena, stems, constants[i]);
    for (uint32_t i = 0; i < func->variables.count; i++) {
        g_autofree char *stem = as_word(func->variables.items[i].name ? func->variables.items[i].name : "");
        labels[i] = unique_label(func->arena, stems, stem);
    }
    return labels;
}

void ir_print_flags(unsigned flags, const char *const *words, unsigned count, GString *out) {
    const char *separator = " [";
    for (unsigned bit = 0; bit < count; bit++) {
        if (flags >> bit & 1) {
            g_string_append_printf(out, "%s%s", separator, words[bit]);
            separator = " ";
        }
    }
    if (flags)
        g_string_append_c(out, ']');
}

void ir_print_quoted(const char *text, GString *out) {
    literal_string(out, (const uint8_t *)text, strlen(text));
}

static void print_number(const char *keyword, uint64_t number, GString *out) {
    if (number)
        g_string_append_printf(out, " %s %" PRIu64, keyword, number);
}

static void print_truth(const char *keyword, bool holds, GString *out) {
    if (holds)
        g_string_append_printf(out, " %s", keyword);
}

static void print_text(const char *keyword, const char *text, const char *implied, GString *out) {
    if (g_strcmp0(text, implied) == 0)
        return;
    g_string_append_printf(out, " %s ", keyword);
    ir_print_quoted(text, out);
}

void ir_print_span(IrSpan span, GString *out) {
    g_string_append_printf(out, " at %u", span.line);
    if (span.line == 0)
        return;
    g_string_append_printf(out, ":%u-%u:%u", span.column, span.end_line, span.end_column);
    print_number("in", span.file, out);
}

void ir_print_symbol_name(const IrSymbol *symbol, GString *out) {
    const char *end = symbol->link_name;
    while (ir_is_word_character(*end))
        end++;
    g_string_append_c(out, '@');
    if (*end || end == symbol->link_name)
        ir_print_quoted(symbol->link_name, out);
    else
        g_string_append(out, symbol->link_name);
}

static void print_passing(const IrPassing *passing, GString *out) {
    g_string_append(out, passing->is_aggregate ? "aggregate" : ir_type_text[passing->type]);
    print_truth("signed", passing->is_signed, out);
    print_truth("const", passing->points_to_const, out);
    print_truth("complex", passing->is_complex, out);
    print_number("size", passing->size, out);
    print_number("align", passing->alignment, out);
    for (uint32_t i = 0; i < passing->piece_count; i++)
        g_string_append_printf(out, " piece %u %s", passing->pieces[i].offset,
                               ir_type_text[passing->pieces[i].type]);
}

void ir_print_signature(const IrSignature *signature, GString *out) {
    g_string_append_c(out, '(');
    size_t start = out->len;
    for (uint32_t n = 0; n <= signature->parameter_count; n++) {
        if (signature->is_variadic && n == signature->fixed_count)
            g_string_append(out, out->len > start ? ", ..." : "...");
        if (n < signature->parameter_count) {
            g_string_append(out, out->len > start ? ", " : "");
            print_passing(&signature->parameters[n], out);
        }
    }
    g_string_append(out, ") -> ");
    print_passing(&signature->result, out);
}

void ir_print_variable(const IrVariable *variable, const char *label, Arena *scratch, GString *out) {
    g_string_append_printf(out, "var %s: %s size %" PRIu64 " align %u", label,
                           variable->type == IR_VOID ? "aggregate" : ir_type_text[variable->type],
                           variable->size, variable->alignment);
    ir_print_flags(variable->flags, ir_variable_flag_text, IR_VARIABLE_FLAG_COUNT, out);
    print_text("name", variable->name, ir_name_in_label(scratch, label), out);
}

static void print_attributes(const IrAttributes *attributes, GString *out) {
    for (unsigned n = 0; n < 64; n++)
        print_number("nonnull", attributes->nonnull >> n & 1 ? n + 1 : 0, out);
    print_number("allocsize", attributes->alloc_size[0], out);
    print_number("alloccount", attributes->alloc_size[1], out);
    print_number("printf", attributes->printf_format, out);
    print_number("scanf", attributes->scanf_format, out);
    for (uint32_t i = 0; i < attributes->accesses.count; i++) {
        const IrAccessAttribute *access = &attributes->accesses.items[i];
        g_string_append_printf(out, " access %u %u", access->pointer, access->size);
        print_truth("reads", access->reads, out);
        print_truth("writes", access->writes, out);
    }
}

static void print_datum(const IrModule *module, const IrDatum *datum, const char *const *field_labels,
                        GString *out) {
    g_string_append_printf(out, "%" PRIu64 ": ", datum->offset);
    if (datum->bytes) {
        literal_string(out, datum->bytes, datum->size);
        return;
    }
    ir_print_symbol_name(&module->symbols.items[datum->symbol], out);
    if (datum->addend)
        g_string_append_printf(out, " plus %" PRId64, datum->addend);
    if (datum->size != ir_type_size(module, IR_POINTER))
        g_string_append_printf(out, " size %" PRIu64, datum->size);
    if (datum->field != IR_NO_INDEX)
        g_string_append_printf(out, " field %s", field_labels[datum->field]);
}

void ir_print_symbol(const IrModule *module, uint32_t index, const char *const *field_labels,
                     bool shows_spans, GString *out) {
    const IrSymbol *symbol = &module->symbols.items[index];
    bool is_function = symbol->flags & IR_SYMBOL_FUNCTION;
    g_string_append(out, is_function ? "function " : "global ");
    ir_print_symbol_name(symbol, out);
    if (is_function)
        ir_print_signature(&module->signatures.items[symbol->signature], out);
    unsigned implied = IR_SYMBOL_FUNCTION | (symbol->body ? IR_SYMBOL_DEFINED : 0);
    ir_print_flags(symbol->flags & ~implied, ir_symbol_flag_text, IR_SYMBOL_FLAG_COUNT, out);
    print_text("name", symbol->name, symbol->link_name, out);
    if (is_function) {
        print_attributes(&symbol->attributes, out);
    } else {
        print_number("size", symbol->size, out);
        print_number("align", symbol->alignment, out);
    }
    if (symbol->alias_of != IR_NO_INDEX)
        ir_print_symbol_name(&module->symbols.items[symbol->alias_of], g_string_append(out, " alias "));
    if (shows_spans)
        ir_print_span(symbol->span, out);
    for (uint32_t i = 0; i < symbol->data.count; i++)
        print_datum(module, &symbol->data.items[i], field_labels, g_string_append(out, i ? ", " : " = "));
}

static void print_field(const IrField *field, const char *label, Arena *scratch, GString *out) {
    IrField implied = ir_field_in_label(scratch, label);
    g_string_append_printf(out, "field %s offset %" PRIu64 " size %" PRIu64 " of %" PRIu64, label,
                           field->offset, field->size, field->record_size);
    print_truth("union", field->in_union, out);
    print_truth("bitfield", field->is_bit_field, out);
    print_text("record", field->record, implied.record, out);
    print_text("name", field->name, implied.name, out);
    g_string_append_c(out, '\n');
}

void ir_print_tables(const IrModule *module, const char *const *field_labels, Arena *scratch, GString *out) {
    const IrTarget *target = &module->target;
    ir_print_quoted(target->triple, g_string_append(out, "target "));
    g_string_append_printf(out, " pointer %u int %u long %u wchar %u%s\n", target->pointer_bits,
                           target->int_bits, target->long_bits, target->wide_char_bits,
                           target->is_big_endian ? " bigendian" : "");
    for (uint32_t i = 0; i < module->files.count; i++) {
        ir_print_quoted(module->files.items[i].path, g_string_append(out, "file "));
        g_string_append(out, module->files.items[i].is_system ? " system\n" : "\n");
    }
    for (uint32_t i = 0; i < module->fields.count; i++)
        print_field(&module->fields.items[i], field_labels[i], scratch, out);
}
