/* Rebuilds C expressions from operands, with the parentheses that precedence needs. Conversions leave no
 * trace, since the IR has no names for types. */
#include "ir/core/spelling.h"

#include "ir/core/literal.h"

#include <string.h>

/* A phrase has room for so many nested parts. An operator takes more of it than a member or a dereference, so
 * a long expression loses whole operands before any of them loses its start. */
enum { OPERATOR_ROOM = 8, MOST_ROOM = 7 * OPERATOR_ROOM - 1 };

enum { MOST_CHARACTERS = 60, MOST_STRING_BYTES = 24 };

typedef enum {
    BINDS_OR = 1,
    BINDS_XOR,
    BINDS_AND,
    BINDS_EQUALITY,
    BINDS_RELATION,
    BINDS_SHIFT,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_PREFIX,
    BINDS_POSTFIX,
} Binding;

typedef struct {
    const char *text; /* NULL if there are no words. */
    Binding binding;
} Phrase;

static const Phrase operators[IR_OP_COUNT] = {
    [IR_ADD] = {"+", BINDS_SUM},       [IR_FADD] = {"+", BINDS_SUM},      [IR_SUB] = {"-", BINDS_SUM},
    [IR_FSUB] = {"-", BINDS_SUM},      [IR_MUL] = {"*", BINDS_PRODUCT},   [IR_FMUL] = {"*", BINDS_PRODUCT},
    [IR_SDIV] = {"/", BINDS_PRODUCT},  [IR_UDIV] = {"/", BINDS_PRODUCT},  [IR_FDIV] = {"/", BINDS_PRODUCT},
    [IR_SREM] = {"%", BINDS_PRODUCT},  [IR_UREM] = {"%", BINDS_PRODUCT},  [IR_AND] = {"&", BINDS_AND},
    [IR_OR] = {"|", BINDS_OR},         [IR_XOR] = {"^", BINDS_XOR},       [IR_SHL] = {"<<", BINDS_SHIFT},
    [IR_LSHR] = {">>", BINDS_SHIFT},   [IR_ASHR] = {">>", BINDS_SHIFT},   [IR_EQ] = {"==", BINDS_EQUALITY},
    [IR_FEQ] = {"==", BINDS_EQUALITY}, [IR_NE] = {"!=", BINDS_EQUALITY},  [IR_FNE] = {"!=", BINDS_EQUALITY},
    [IR_SLT] = {"<", BINDS_RELATION},  [IR_ULT] = {"<", BINDS_RELATION},  [IR_FLT] = {"<", BINDS_RELATION},
    [IR_SLE] = {"<=", BINDS_RELATION}, [IR_ULE] = {"<=", BINDS_RELATION}, [IR_FLE] = {"<=", BINDS_RELATION},
    [IR_SGT] = {">", BINDS_RELATION},  [IR_UGT] = {">", BINDS_RELATION},  [IR_FGT] = {">", BINDS_RELATION},
    [IR_SGE] = {">=", BINDS_RELATION}, [IR_UGE] = {">=", BINDS_RELATION}, [IR_FGE] = {">=", BINDS_RELATION},
    [IR_NEG] = {"-", BINDS_PREFIX},    [IR_FNEG] = {"-", BINDS_PREFIX},   [IR_NOT] = {"~", BINDS_PREFIX},
};

static const char *const builtins[IR_OP_COUNT] = {
    [IR_LEADING_ZEROS] = "__builtin_clz(...)",
    [IR_TRAILING_ZEROS] = "__builtin_ctz(...)",
    [IR_POPCOUNT] = "__builtin_popcount(...)",
    [IR_BYTE_SWAP] = "__builtin_bswap(...)",
    [IR_ALLOCA] = "alloca(...)",
    [IR_VA_ARG] = "va_arg(...)",
};

/* These call each other with fewer `room`, which bounds the recursion. */
static Phrase value_phrase(const IrFunc *func, IrValueId id, int room);
static Phrase object_phrase(const IrFunc *func, IrValueId address, int room);

static Phrase word(const char *text) {
    return (Phrase){text, BINDS_POSTFIX};
}

static const char *within(const IrFunc *func, Phrase phrase, Binding least) {
    if (!phrase.text)
        return "...";
    return phrase.binding < least ? arena_printf(func->arena, "(%s)", phrase.text) : phrase.text;
}

static Phrase prefixed(const IrFunc *func, const char *sign, Phrase operand) {
    if (!operand.text)
        return operand;
    Binding least = sign[0] == '-' && operand.text[0] == '-' ? BINDS_POSTFIX : BINDS_PREFIX;
    return (Phrase){arena_printf(func->arena, "%s%s", sign, within(func, operand, least)), BINDS_PREFIX};
}

/* People put parentheses around the operands of shifts and bit operations, whatever the grammar says. */
static Phrase joined(const IrFunc *func, Phrase left, Phrase sign, Phrase right) {
    if (!left.text && !right.text)
        return left;
    bool is_bitwise = sign.binding <= BINDS_AND || sign.binding == BINDS_SHIFT;
    Binding right_least = is_bitwise ? BINDS_PREFIX : sign.binding + 1;
    Binding left_least =
        left.binding == sign.binding && sign.binding != BINDS_EQUALITY ? sign.binding : right_least;
    return (Phrase){arena_printf(func->arena, "%s %s %s", within(func, left, left_least), sign.text,
                                 within(func, right, right_least)),
                    sign.binding};
}

static const char *variable_name(const IrFunc *func, const IrValue *value) {
    if (value->op != IR_PARAMETER && ir_op_info[value->op].immediate != IR_HAS_VARIABLE)
        return NULL;
    if (value->immediate >= func->variables.count)
        return NULL;
    const IrVariable *variable = &func->variables.items[value->immediate];
    return value->op != IR_PARAMETER || variable->flags & IR_VARIABLE_PARAMETER ? variable->name : NULL;
}

/* Whether the source shows only operand 0, as with a conversion or the masking of a bit-field. */
static bool is_unwritten(const IrFunc *func, const IrValue *value) {
    if (value->op == IR_ASSIGN || value->op == IR_READ)
        return !variable_name(func, value);
    if (value->op == IR_NE || value->op == IR_FNE)
        return value->flags & (IR_IMPLICIT | IR_SYNTHETIC);
    if (operators[value->op].text)
        return value->flags & IR_SYNTHETIC && !ir_op_has(value->op, IR_COMPARES) && value->op != IR_NEG;
    return value->op == IR_HIDE || value->op == IR_CAST ||
           (value->op >= IR_SEXT && value->op <= IR_REINTERPRET);
}

static IrValueId written_value(const IrFunc *func, IrValueId id) {
    while (is_unwritten(func, ir_value(func, id)))
        id = ir_operand(func, id, 0);
    return id;
}

static Phrase constant_phrase(const IrFunc *func, const IrValue *constant) {
    if (constant->name)
        return word(constant->name);
    if (constant->type == IR_POINTER && constant->immediate == 0)
        return word("NULL");
    g_autoptr(GString) text = g_string_new(NULL);
    if (!ir_type_is_floating(constant->type))
        literal_integer(text, constant->immediate, ir_type_bits(func->module, constant->type),
                        constant->flags & IR_SIGNED);
    else if (!literal_floating(text, constant->immediate, constant->type))
        return word(NULL);
    return (Phrase){arena_string(func->arena, text->str), text->str[0] == '-' ? BINDS_PREFIX : BINDS_POSTFIX};
}

static Phrase symbol_phrase(const IrFunc *func, const IrSymbol *symbol) {
    if (!(symbol->flags & IR_SYMBOL_STRING))
        return word(symbol->name[0] ? symbol->name : NULL);
    const IrDatum *datum = symbol->data.count && symbol->data.items[0].bytes ? &symbol->data.items[0] : NULL;
    size_t length = datum ? strnlen((const char *)datum->bytes, datum->size) : 0;
    size_t shown = MIN(length, MOST_STRING_BYTES);
    g_autoptr(GString) text = g_string_new(NULL);
    literal_string(text, datum ? datum->bytes : NULL, shown);
    if (shown + 1 < symbol->size)
        g_string_insert(text, (gssize)text->len - 1, "...");
    return word(arena_string(func->arena, text->str));
}

/* Whether the address comes from naming an object, so that its members follow a dot. */
static bool names_object(const IrFunc *func, const IrValue *address) {
    if (address->op == IR_PARAMETER)
        return ir_func_signature(func)->parameters[address->immediate].is_aggregate;
    return address->op == IR_LOCAL || address->op == IR_GLOBAL || address->op == IR_FIELD ||
           address->op == IR_INDEX;
}

static bool is_anonymous_member(const IrFunc *func, const IrValue *value) {
    return value->op == IR_FIELD && !func->module->fields.items[value->immediate].name[0];
}

static Phrase member_phrase(const IrFunc *func, IrValueId address, int room) {
    const char *name = func->module->fields.items[ir_value(func, address)->immediate].name;
    IrValueId base = written_value(func, ir_operand(func, address, 0));
    while (is_anonymous_member(func, ir_value(func, base)))
        base = written_value(func, ir_operand(func, base, 0));
    if (!name[0])
        return object_phrase(func, base, room - 1);
    bool uses_dot = names_object(func, ir_value(func, base));
    Phrase owner = uses_dot ? object_phrase(func, base, room - 1) : value_phrase(func, base, room - 1);
    if (!owner.text)
        owner = word("(...)");
    return word(
        arena_printf(func->arena, "%s%s%s", within(func, owner, BINDS_POSTFIX), uses_dot ? "." : "->", name));
}

static Phrase element_phrase(const IrFunc *func, IrValueId address, int room) {
    Phrase array = value_phrase(func, ir_operand(func, address, 0), room - 1);
    Phrase index = value_phrase(func, ir_operand(func, address, 1), room - OPERATOR_ROOM);
    if (!array.text)
        return array;
    return word(arena_printf(func->arena, "%s[%s]", within(func, array, BINDS_POSTFIX),
                             within(func, index, BINDS_OR)));
}

/* C libraries define errno as what a function such as __errno_location or __error points to. */
static bool is_errno(const IrFunc *func, IrValueId address) {
    uint32_t callee = ir_value(func, address)->op == IR_CALL ? ir_direct_callee(func, address) : IR_NO_INDEX;
    return callee != IR_NO_INDEX && g_str_has_prefix(func->module->symbols.items[callee].name, "__err");
}

static Phrase object_phrase(const IrFunc *func, IrValueId address, int room) {
    address = written_value(func, address);
    const IrValue *value = ir_value(func, address);
    if (is_errno(func, address))
        return word("errno");
    if (!names_object(func, value))
        return prefixed(func, "*", value_phrase(func, address, room - 1));
    switch (value->op) {
    case IR_GLOBAL: return symbol_phrase(func, &func->module->symbols.items[value->immediate]);
    case IR_FIELD: return room > 0 ? member_phrase(func, address, room) : word(NULL);
    case IR_INDEX: return room > 0 ? element_phrase(func, address, room) : word(NULL);
    default: return word(variable_name(func, value));
    }
}

static Phrase pointer_sum_phrase(const IrFunc *func, IrValueId sum, int room) {
    Phrase base = value_phrase(func, ir_operand(func, sum, 0), room);
    IrValueId offset = written_value(func, ir_operand(func, sum, 1));
    if (ir_value(func, offset)->op == IR_NEG)
        return joined(func, base, operators[IR_SUB], value_phrase(func, ir_operand(func, offset, 0), room));
    Phrase amount = value_phrase(func, offset, room);
    if (ir_value(func, offset)->op == IR_CONSTANT && amount.text && amount.text[0] == '-')
        return joined(func, base, operators[IR_SUB], word(amount.text + 1));
    return joined(func, base, operators[IR_ADD], amount);
}

static Phrase call_phrase(const IrFunc *func, IrValueId call, int room) {
    Phrase callee = value_phrase(func, ir_operand(func, call, 0), room - 1);
    if (!callee.text)
        return callee;
    bool has_arguments = func->module->signatures.items[ir_value(func, call)->immediate].parameter_count > 0;
    return word(
        arena_printf(func->arena, "%s(%s)", within(func, callee, BINDS_POSTFIX), has_arguments ? "..." : ""));
}

static bool is_line_or_tab(IrBits character) {
    return character >= '\t' && character <= '\r';
}

/* A printable number that is compared with a `char` was surely written as a character. */
static Phrase right_operand_phrase(const IrFunc *func, IrValueId id, int room) {
    const IrValue *left = ir_value(func, ir_operand(func, id, 0));
    const IrValue *right = ir_value(func, ir_operand(func, id, 1));
    bool compares_char = ir_op_has(ir_value(func, id)->op, IR_COMPARES) && left->op == IR_SEXT &&
                         ir_value(func, func->operands.items[left->first_operand])->type == IR_I8;
    if (!compares_char || right->op != IR_CONSTANT || right->name || right->immediate > '~' ||
        (right->immediate < ' ' && !is_line_or_tab(right->immediate)))
        return value_phrase(func, ir_operand(func, id, 1), room);
    char character = (char)right->immediate;
    if (is_line_or_tab(right->immediate))
        return word(arena_printf(func->arena, "'\\%c'", "tnvfr"[character - '\t']));
    return word(arena_printf(func->arena, "'%s%c'", strchr("'\\", character) ? "\\" : "", character));
}

static Phrase operation_phrase(const IrFunc *func, IrValueId id, int room) {
    const IrValue *value = ir_value(func, id);
    Phrase left = value_phrase(func, ir_operand(func, id, 0), room);
    bool tests_for_zero = (value->op == IR_EQ || value->op == IR_FEQ) && value->flags & IR_IMPLICIT;
    if (tests_for_zero || (value->op == IR_NOT && value->type == IR_BOOL))
        return prefixed(func, "!", left);
    if (value->operand_count == 1)
        return prefixed(func, operators[value->op].text, left);
    return joined(func, left, operators[value->op], right_operand_phrase(func, id, room));
}

static Phrase address_phrase(const IrFunc *func, IrValueId address, int room) {
    const IrValue *value = ir_value(func, address);
    Phrase object = object_phrase(func, address, room);
    bool stands_alone = value->op == IR_GLOBAL && func->module->symbols.items[value->immediate].flags &
                                                      (IR_SYMBOL_FUNCTION | IR_SYMBOL_STRING);
    return stands_alone ? object : prefixed(func, "&", object);
}

static Phrase value_phrase(const IrFunc *func, IrValueId id, int room) {
    id = written_value(func, id);
    const IrValue *value = ir_value(func, id);
    if (value->op == IR_CONSTANT)
        return constant_phrase(func, value);
    if (value->op != IR_INDEX && names_object(func, value))
        return address_phrase(func, id, room);
    if (variable_name(func, value))
        return word(variable_name(func, value));
    if (room < 0)
        return word(NULL);
    switch (value->op) {
    case IR_LOAD:
    case IR_DECAY: return object_phrase(func, ir_operand(func, id, 0), room);
    case IR_CALL: return call_phrase(func, id, room);
    default: break;
    }
    if ((value->op != IR_INDEX && !operators[value->op].text) || room < OPERATOR_ROOM)
        return word(builtins[value->op]);
    return (value->op == IR_INDEX ? pointer_sum_phrase : operation_phrase)(func, id, room - OPERATOR_ROOM);
}

/* Leaves out the innermost parts until the rest is short enough. */
static const char *shortened(const IrFunc *func, IrValueId id,
                             Phrase (*phrase)(const IrFunc *, IrValueId, int)) {
    const char *text = phrase(func, id, MOST_ROOM).text;
    for (int room = MOST_ROOM - OPERATOR_ROOM; room > 0 && text && strlen(text) > MOST_CHARACTERS;
         room -= OPERATOR_ROOM) {
        const char *shorter = phrase(func, id, room).text;
        if (!shorter)
            break;
        text = shorter;
    }
    return text;
}

const char *ir_spelling(const IrFunc *func, IrValueId value) {
    return shortened(func, value, value_phrase);
}

const char *ir_object_spelling(const IrFunc *func, IrValueId address) {
    return shortened(func, address, object_phrase);
}

bool ir_name_has_word(const char *name, const char *const *words) {
    g_autofree char *lower = g_ascii_strdown(name, -1);
    while (*words && !strstr(lower, *words))
        words++;
    return *words != NULL;
}
