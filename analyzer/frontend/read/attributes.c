/* Attributes. libclang shows most of them without a name and all without arguments, so they come from the
 * print. */
#include "analyzer/frontend/read/internal.h"

#include <stdlib.h>
#include <string.h>

/* Of a constructor, as clang prints it if the source gives none. */
#define DEFAULT_PRIORITY "65535"

/* One attribute in a printed declaration. */
typedef struct {
    Reader *reader;
    CXCursor declaration;
    const Printed *printed;
    uint32_t name;
    uint32_t argument_count;
} Attribute;

static Text argument_text(const Attribute *attribute, uint32_t n) {
    return attribute->printed->items[attribute->name + 2 + 2 * n].text;
}

static uint8_t small_number(Text digits) {
    unsigned long number = strtoul(digits.begin, NULL, 10);
    return number <= UINT8_MAX ? (uint8_t)number : 0;
}

static uint8_t argument_number(const Attribute *attribute, uint32_t n) {
    return n < attribute->argument_count ? small_number(argument_text(attribute, n)) : 0;
}

static const char *argument_string(const Attribute *attribute) {
    if (attribute->argument_count == 0)
        return NULL;
    Text text = argument_text(attribute, 0);
    int quotes = *text.begin == '"';
    return arena_printf(attribute->reader->lasting, "%.*s", (int)text_length(text) - 2 * quotes,
                        text.begin + quotes);
}

static uint64_t parameter_bit(unsigned index) {
    return index < 64 ? (uint64_t)1 << index : 0;
}

/* Without arguments, nonnull covers every pointer. */
static uint64_t nonnull_parameters(const Attribute *attribute) {
    uint64_t bits = 0;
    for (uint32_t i = 0; i < attribute->argument_count; i++)
        bits |= parameter_bit(argument_number(attribute, i) - 1U);
    const AstType *type = read_type(attribute->reader, clang_getCursorType(attribute->declaration));
    for (uint32_t i = 0; attribute->argument_count == 0 && i < type->parameters.count; i++)
        bits |= type->parameters.items[i]->kind == AST_POINTER ? parameter_bit(i) : 0;
    return bits;
}

static uint32_t alignment_of(const Attribute *attribute, bool is_needed) {
    enum { STRICTEST_FUNDAMENTAL = 16 };
    if (attribute->argument_count == 0)
        return STRICTEST_FUNDAMENTAL;
    const Token *tokens = attribute->printed->items;
    uint32_t close = tokens[attribute->name + 1].partner;
    if (close == attribute->name + 3 && g_ascii_isdigit(*argument_text(attribute, 0).begin))
        return (uint32_t)strtoul(argument_text(attribute, 0).begin, NULL, 10);
    Reader *reader = attribute->reader;
    uint64_t alignment = 0;
    Text whole = {tokens[attribute->name].text.begin, tokens[close].text.end};
    if (is_needed && !probe_alignment(reader, attribute->declaration, whole, &alignment))
        read_fail(reader, FRONTEND_UNSUPPORTED, attribute->declaration,
                  "libclang does not show this alignment");
    return (uint32_t)alignment;
}

static void apply_format(const Attribute *attribute, IrAttributes *function) {
    if (attribute->argument_count < 2)
        return;
    if (text_mentions(argument_text(attribute, 0), "printf"))
        function->printf_format = argument_number(attribute, 1);
    else if (text_mentions(argument_text(attribute, 0), "scanf"))
        function->scanf_format = argument_number(attribute, 1);
}

static unsigned symbol_flag_of(Text name) {
    static const struct {
        const char *name;
        IrSymbolFlag flag;
    } flags[] = {
        {"noreturn", IR_SYMBOL_NO_RETURN},
        {"_Noreturn", IR_SYMBOL_NO_RETURN},
        {"returns_twice", IR_SYMBOL_RETURNS_TWICE},
        {"constructor", IR_SYMBOL_CONSTRUCTOR},
        {"destructor", IR_SYMBOL_DESTRUCTOR},
        {"malloc", IR_SYMBOL_MALLOC},
        {"returns_nonnull", IR_SYMBOL_RETURNS_NONNULL},
        {"pure", IR_SYMBOL_PURE},
        {"const", IR_SYMBOL_PURE},
        {"weak", IR_SYMBOL_WEAK},
        {"weak_import", IR_SYMBOL_WEAK},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
        if (text_is(name, flags[i].name))
            return flags[i].flag;
    return 0;
}

static void apply(const Attribute *attribute, Attributes *all) {
    Text name = attribute->printed->items[attribute->name].text;
    all->symbol_flags |= symbol_flag_of(name);
    all->is_unused |= text_is(name, "unused") || text_is(name, "maybe_unused");
    all->is_used |= text_is(name, "used");
    all->is_gnu_inline |= text_is(name, "gnu_inline");
    all->is_overloadable |= text_is(name, "overloadable");
    all->is_weak_reference |= text_is(name, "weakref");
    all->has_section |= text_is(name, "section");
    all->has_resolver |= text_is(name, "ifunc");
    all->has_priority |= (symbol_flag_of(name) & (IR_SYMBOL_CONSTRUCTOR | IR_SYMBOL_DESTRUCTOR)) &&
                         attribute->argument_count > 0 &&
                         !text_is(argument_text(attribute, 0), DEFAULT_PRIORITY);
    if (text_is(name, "nonnull")) {
        all->function.nonnull |= nonnull_parameters(attribute);
    } else if (text_is(name, "alloc_size")) {
        all->function.alloc_size[0] = argument_number(attribute, 0);
        all->function.alloc_size[1] = argument_number(attribute, 1);
    } else if (text_is(name, "format")) {
        apply_format(attribute, &all->function);
    } else if (text_is(name, "aligned") || text_is(name, "_Alignas") || text_is(name, "alignas")) {
        uint32_t alignment = alignment_of(attribute, all->needs_alignment);
        all->alignment = MAX(all->alignment, alignment);
    } else if (text_is(name, "asm")) {
        all->label = argument_string(attribute);
    } else if (text_is(name, "alias")) {
        all->alias = argument_string(attribute);
    } else if (text_is(name, "cleanup")) {
        all->cleanup = argument_string(attribute);
    }
}

/* The name of the attribute that starts at the token, or IR_NO_INDEX. clang prints each in brackets of its
 * own. */
static uint32_t find_name(const Printed *printed, uint32_t index) {
    static const char *const keywords[] = {"_Noreturn", "_Alignas", "alignas", "asm"};
    if (token_is(printed, index, "__attribute__"))
        return index + 3;
    if (token_is(printed, index, "[") && token_is(printed, index + 1, "["))
        return token_is(printed, index + 3, ":") ? index + 5 : index + 2;
    for (size_t i = 0; i < G_N_ELEMENTS(keywords); i++)
        if (token_is(printed, index, keywords[i]))
            return index;
    return IR_NO_INDEX;
}

/* nonnull may also stand on a parameter, in the list that opens at `open`. */
static uint64_t marked_parameters(const Printed *printed, uint32_t open) {
    uint64_t bits = 0;
    unsigned position = 0;
    for (uint32_t i = open + 1; i < printed->items[open].partner; i = token_after(printed, i)) {
        position += token_is(printed, i, ",");
        bits |= token_is(printed, find_name(printed, i), "nonnull") ? parameter_bit(position) : 0;
    }
    return bits;
}

static bool has_attributes(CXCursor declaration) {
    for (int i = 0; i < clang_Cursor_getNumArguments(declaration); i++)
        if (clang_Cursor_hasAttrs(clang_Cursor_getArgument(declaration, (unsigned)i)))
            return true;
    return clang_Cursor_hasAttrs(declaration);
}

static bool is_attribute_name(Text token, const char *name) {
    if (text_length(token) > 4 && memcmp(token.begin, "__", 2) == 0)
        token = (Text){token.begin + 2, token.end - 2};
    return text_is(token, name);
}

static uint8_t take_position(Text *rest) {
    return text_is(text_take_token(rest), ",") ? small_number(text_take_token(rest)) : 0;
}

/* `rest` follows the attribute's name. */
static void add_access(Reader *reader, Text rest, IrAttributes *function) {
    if (!text_is(text_take_token(&rest), "("))
        return;
    Text mode = text_take_token(&rest);
    bool does_both = is_attribute_name(mode, "read_write");
    IrAccessAttribute access = {.pointer = take_position(&rest),
                                .reads = does_both || is_attribute_name(mode, "read_only"),
                                .writes = does_both || is_attribute_name(mode, "write_only")};
    access.size = take_position(&rest);
    if (access.pointer && (access.reads || access.writes))
        VECTOR_PUSH(reader->module->arena, function->accesses, access);
}

void read_access_attributes(Reader *reader, CXCursor function, IrAttributes *attributes) {
    if (clang_Location_isInSystemHeader(clang_getCursorLocation(function)))
        return;
    AstOrigin name = origin_of_token(reader, function);
    AstPlace whole = origin_of_extent(reader, function).place;
    if (!whole.file || whole.file != name.place.file || name.flags & IR_MACRO)
        return;
    Text rest = {ast_place_text(whole).begin, whole.file->text.end};
    int depth = 0;
    for (Text token;
         token = text_take_token(&rest), token.begin < token.end && !strchr(";{", *token.begin);) {
        depth += (*token.begin == '(') - (*token.begin == ')');
        bool ends_declarator = depth <= 0 && *token.begin == ',';
        if (ends_declarator && token.begin > ast_place_text(name.place).begin)
            return;
        if (ends_declarator)
            attributes->accesses.count = 0;
        else if (is_attribute_name(token, "access"))
            add_access(reader, rest, attributes);
    }
}

void read_attributes(Reader *reader, CXCursor declaration, Attributes *attributes) {
    if (!has_attributes(declaration))
        return;
    Printed printed = print_declarator(reader, declaration);
    for (uint32_t i = 0; i < printed.count; i = token_after(&printed, i)) {
        Attribute attribute = {reader, declaration, &printed, find_name(&printed, i), 0};
        if (token_is(&printed, i, "("))
            attributes->function.nonnull |= marked_parameters(&printed, i);
        if (attribute.name >= printed.count)
            continue;
        if (token_is(&printed, attribute.name + 1, "("))
            attribute.argument_count = (printed.items[attribute.name + 1].partner - attribute.name - 1) / 2;
        apply(&attribute, attributes);
    }
}

/* A redeclaration prints without what it inherits, so look at the first, at the one in use and at the
 * definition. */
Attributes gather_attributes(Reader *reader, CXCursor declaration, CXCursor definition) {
    Attributes attributes = {0};
    CXCursor first = clang_getCanonicalCursor(declaration);
    read_attributes(reader, declaration, &attributes);
    if (cursor_key(first) != cursor_key(declaration))
        read_attributes(reader, first, &attributes);
    if (!clang_Cursor_isNull(definition) && cursor_key(definition) != cursor_key(declaration) &&
        cursor_key(definition) != cursor_key(first))
        read_attributes(reader, definition, &attributes);
    return attributes;
}
