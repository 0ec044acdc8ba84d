/* Reads a module's declarations. Symbols are numbered first and bodies read last, so a name may be used
 * before its line. */
#include "ir/core/parser.h"

#include "ir/core/parsing.h"
#include "ir/core/verifier.h"
#include "ir/core/words.h"

#include <string.h>

typedef struct {
    uint32_t symbol, first_token;
    GPtrArray *parameter_names;
} DeferredBody;

uint32_t parser_look_up(Parser *parser, GHashTable *table, const Token *name, const char *what) {
    uint32_t entry = GPOINTER_TO_UINT(g_hash_table_lookup(table, name->text));
    if (!entry)
        lexer_fail(&parser->lexer, name->line, "there is no %s '%s'", what, name->text);
    return entry ? entry - 1 : 0;
}

void parser_declare(Parser *parser, GHashTable *table, const Token *name, uint32_t index) {
    if (!g_hash_table_insert(table, (void *)name->text, GUINT_TO_POINTER(index + 1)))
        lexer_fail(&parser->lexer, name->line, "'%s' is defined twice", name->text);
}

static uint32_t parse_symbol_name(Parser *parser) {
    return parser_look_up(parser, parser->symbols, lexer_take(&parser->lexer, TOKEN_SYMBOL), "symbol");
}

static IrPassing parse_passing(Parser *parser) {
    Lexer *lexer = &parser->lexer;
    IrPassing passing = {.is_aggregate = lexer_accept(lexer, "aggregate")};
    passing.type = passing.is_aggregate ? IR_POINTER : lexer_type(lexer);
    passing.is_signed = lexer_accept(lexer, "signed");
    passing.points_to_const = lexer_accept(lexer, "const");
    passing.is_complex = lexer_accept(lexer, "complex");
    passing.size = lexer_number_after(lexer, "size", UINT64_MAX, 0);
    passing.alignment = (uint32_t)lexer_number_after(lexer, "align", UINT32_MAX, 0);
    VECTOR(IrPiece) pieces = {0};
    while (lexer_accept(lexer, "piece")) {
        uint32_t offset = (uint32_t)lexer_number(lexer, UINT32_MAX);
        VECTOR_PUSH(parser->module->arena, pieces, (IrPiece){offset, lexer_type(lexer)});
    }
    passing.pieces = pieces.items;
    passing.piece_count = pieces.count;
    return passing;
}

static const Token *parse_parameter_name(Lexer *lexer) {
    if (!lexer_sees(lexer, 1, ":"))
        return NULL;
    const Token *name = lexer_take(lexer, TOKEN_WORD);
    lexer_expect(lexer, ":");
    return name;
}

uint32_t parse_signature(Parser *parser, GPtrArray *names) {
    Lexer *lexer = &parser->lexer;
    IrSignature signature = {0};
    VECTOR(IrPassing) parameters = {0};
    lexer_expect(lexer, "(");
    for (bool has_more = !lexer_sees(lexer, 0, ")"); has_more; has_more = lexer_accept(lexer, ",")) {
        if (lexer_accept(lexer, "...")) {
            signature.is_variadic = true;
            continue;
        }
        if (names)
            g_ptr_array_add(names, (void *)parse_parameter_name(lexer));
        VECTOR_PUSH(parser->module->arena, parameters, parse_passing(parser));
        signature.fixed_count += !signature.is_variadic;
    }
    lexer_expect(lexer, ")");
    if (lexer_accept(lexer, "->"))
        signature.result = parse_passing(parser);
    signature.parameters = parameters.items;
    signature.parameter_count = parameters.count;
    VECTOR_PUSH(parser->module->arena, parser->module->signatures, signature);
    return parser->module->signatures.count - 1;
}

static uint8_t small_number_after(Lexer *lexer, const char *keyword, uint8_t absent) {
    return (uint8_t)lexer_number_after(lexer, keyword, UINT8_MAX, absent);
}

static void parse_attributes(Parser *parser, IrAttributes *attributes) {
    Lexer *lexer = &parser->lexer;
    for (uint64_t position; (position = lexer_number_after(lexer, "nonnull", 64, 0)) != 0;)
        attributes->nonnull |= (uint64_t)1 << (position - 1);
    attributes->alloc_size[0] = small_number_after(lexer, "allocsize", 0);
    attributes->alloc_size[1] = small_number_after(lexer, "alloccount", 0);
    attributes->printf_format = small_number_after(lexer, "printf", 0);
    attributes->scanf_format = small_number_after(lexer, "scanf", 0);
    while (lexer_accept(lexer, "access")) {
        IrAccessAttribute access = {.pointer = (uint8_t)lexer_number(lexer, UINT8_MAX)};
        access.size = (uint8_t)lexer_number(lexer, UINT8_MAX);
        access.reads = lexer_accept(lexer, "reads");
        access.writes = lexer_accept(lexer, "writes");
        VECTOR_PUSH(parser->module->arena, attributes->accesses, access);
    }
}

static IrDatum parse_datum(Parser *parser) {
    Lexer *lexer = &parser->lexer;
    IrDatum datum = {.offset = lexer_number(lexer, UINT64_MAX), .symbol = IR_NO_INDEX, .field = IR_NO_INDEX};
    lexer_expect(lexer, ":");
    if (lexer_peek(lexer, 0)->kind == TOKEN_STRING) {
        const Token *bytes = lexer_take(lexer, TOKEN_STRING);
        datum.bytes = arena_copy(parser->module->arena, bytes->text, bytes->size);
        datum.size = bytes->size;
        return datum;
    }
    datum.symbol = parse_symbol_name(parser);
    datum.addend = lexer_accept(lexer, "plus") ? (int64_t)lexer_integer(lexer) : 0;
    datum.size = lexer_number_after(lexer, "size", UINT64_MAX, ir_type_size(parser->module, IR_POINTER));
    if (lexer_accept(lexer, "field"))
        datum.field = parser_look_up(parser, parser->fields, lexer_take(lexer, TOKEN_WORD), "field");
    return datum;
}

static void parse_symbol_properties(Parser *parser, IrSymbol *symbol) {
    Lexer *lexer = &parser->lexer;
    symbol->flags |=
        lexer_flags(lexer, ir_symbol_flag_text, IR_SYMBOL_FLAG_COUNT) & ~(unsigned)IR_SYMBOL_FUNCTION;
    symbol->name = lexer_text_after(lexer, "name", parser->module->arena, symbol->link_name);
    if (symbol->flags & IR_SYMBOL_FUNCTION) {
        parse_attributes(parser, &symbol->attributes);
    } else {
        symbol->size = lexer_number_after(lexer, "size", UINT64_MAX, 0);
        symbol->alignment = (uint32_t)lexer_number_after(lexer, "align", UINT32_MAX, 0);
    }
    if (lexer_accept(lexer, "alias"))
        symbol->alias_of = parse_symbol_name(parser);
    symbol->span = lexer_span(lexer);
}

static void parse_global(Parser *parser) {
    uint32_t index = parse_symbol_name(parser);
    if (parser->lexer.error)
        return;
    IrSymbol *symbol = &parser->module->symbols.items[index];
    parse_symbol_properties(parser, symbol);
    for (bool has_more = lexer_accept(&parser->lexer, "="); has_more;
         has_more = lexer_accept(&parser->lexer, ","))
        VECTOR_PUSH(parser->module->arena, symbol->data, parse_datum(parser));
}

static void parse_function(Parser *parser, GArray *bodies) {
    Lexer *lexer = &parser->lexer;
    uint32_t index = parse_symbol_name(parser);
    if (lexer->error)
        return;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    IrSymbol *symbol = &parser->module->symbols.items[index];
    symbol->flags = IR_SYMBOL_FUNCTION;
    symbol->signature = parse_signature(parser, names);
    parse_symbol_properties(parser, symbol);
    if (!lexer_accept(lexer, "{"))
        return;
    symbol->flags |= IR_SYMBOL_DEFINED;
    DeferredBody body = {index, lexer->next, g_steal_pointer(&names)};
    g_array_append_val(bodies, body);
    while (lexer_peek(lexer, 0)->kind != TOKEN_END && !lexer_sees(lexer, 0, "}"))
        lexer->next++;
    lexer_expect(lexer, "}");
}

static void parse_field(Parser *parser) {
    Lexer *lexer = &parser->lexer;
    IrModule *module = parser->module;
    const Token *label = lexer_take(lexer, TOKEN_WORD);
    IrField field = ir_field_in_label(module->arena, label->text);
    field.offset = lexer_number_after(lexer, "offset", UINT64_MAX, 0);
    field.size = lexer_number_after(lexer, "size", UINT64_MAX, 0);
    field.record_size = lexer_number_after(lexer, "of", UINT64_MAX, field.offset + field.size);
    field.in_union = lexer_accept(lexer, "union");
    field.is_bit_field = lexer_accept(lexer, "bitfield");
    field.record = lexer_text_after(lexer, "record", module->arena, field.record);
    field.name = lexer_text_after(lexer, "name", module->arena, field.name);
    parser_declare(parser, parser->fields, label, module->fields.count);
    VECTOR_PUSH(module->arena, module->fields, field);
}

static void parse_file(Parser *parser) {
    IrFile file = {.path =
                       arena_string(parser->module->arena, lexer_take(&parser->lexer, TOKEN_STRING)->text)};
    file.is_system = lexer_accept(&parser->lexer, "system");
    VECTOR_PUSH(parser->module->arena, parser->module->files, file);
}

static void parse_target(Parser *parser) {
    Lexer *lexer = &parser->lexer;
    IrTarget *target = &parser->module->target;
    bool is_stated = lexer_sees(lexer, 0, "target");
    target->triple = lexer_text_after(lexer, "target", parser->module->arena, "x86_64-pc-linux-gnu");
    target->pointer_bits = small_number_after(lexer, "pointer", 64);
    target->int_bits = small_number_after(lexer, "int", 32);
    target->long_bits = small_number_after(lexer, "long", 64);
    target->wide_char_bits = small_number_after(lexer, "wchar", 32);
    target->is_big_endian = lexer_accept(lexer, "bigendian");
    if (target->pointer_bits < 16 || target->pointer_bits > 64)
        lexer_fail(lexer, lexer_peek(lexer, 0)->line, "a pointer has from 16 to 64 bits");
    if (is_stated)
        lexer_end_line(lexer);
}

static void number_symbols(Parser *parser) {
    const Lexer *lexer = &parser->lexer;
    IrModule *module = parser->module;
    for (uint32_t at = 0; lexer_peek(lexer, at)->kind != TOKEN_END; at++) {
        bool starts_line = at == 0 || lexer_peek(lexer, at - 1)->kind == TOKEN_NEWLINE;
        const Token *name = lexer_peek(lexer, at + 1);
        if (!starts_line || name->kind != TOKEN_SYMBOL ||
            !(lexer_sees(lexer, at, "function") || lexer_sees(lexer, at, "global")))
            continue;
        const char *text = arena_string(module->arena, name->text);
        parser_declare(parser, parser->symbols, name, module->symbols.count);
        VECTOR_PUSH(module->arena, module->symbols,
                    (IrSymbol){.name = text, .link_name = text, .alias_of = IR_NO_INDEX});
    }
}

static void parse_declaration(Parser *parser, GArray *bodies) {
    Lexer *lexer = &parser->lexer;
    if (lexer_accept(lexer, "function"))
        parse_function(parser, bodies);
    else if (lexer_accept(lexer, "global"))
        parse_global(parser);
    else if (lexer_accept(lexer, "field"))
        parse_field(parser);
    else if (lexer_accept(lexer, "file"))
        parse_file(parser);
    else
        lexer_fail_expecting(lexer, "'function', 'global', 'field' or 'file'");
    lexer_end_line(lexer);
}

static void parse_all(Parser *parser) {
    Lexer *lexer = &parser->lexer;
    g_autoptr(GArray) bodies = g_array_new(FALSE, FALSE, sizeof(DeferredBody));
    if (lexer_peek(lexer, 0)->kind == TOKEN_NEWLINE)
        lexer_end_line(lexer);
    parse_target(parser);
    number_symbols(parser);
    while (lexer_peek(lexer, 0)->kind != TOKEN_END)
        parse_declaration(parser, bodies);
    if (parser->module->files.count == 0)
        VECTOR_PUSH(parser->module->arena, parser->module->files, (IrFile){.path = "/input.ir"});
    for (unsigned i = 0; i < bodies->len; i++) {
        const DeferredBody *body = &g_array_index(bodies, DeferredBody, i);
        lexer->next = body->first_token;
        if (!lexer->error)
            parse_body(parser, body->symbol, body->parameter_names);
        g_ptr_array_unref(body->parameter_names);
    }
}

IrModule *ir_parse_module(const char *text, char **error) {
    Arena *scratch = arena_new();
    g_autoptr(GHashTable) symbols = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) fields = g_hash_table_new(g_str_hash, g_str_equal);
    Parser parser = {
        .lexer = lexer_new(scratch, text), .module = ir_module_new(), .symbols = symbols, .fields = fields};
    parse_all(&parser);
    *error = parser.lexer.error ? g_strdup(parser.lexer.error) : ir_verify_module(parser.module);
    arena_free(scratch);
    if (!*error)
        return parser.module;
    ir_module_free(parser.module);
    return NULL;
}

uint32_t ir_find_symbol(const IrModule *module, const char *link_name) {
    for (uint32_t symbol = 0; symbol < module->symbols.count; symbol++)
        if (strcmp(module->symbols.items[symbol].link_name, link_name) == 0)
            return symbol;
    return IR_NO_INDEX;
}
