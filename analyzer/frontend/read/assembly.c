/* Inline assembly. The tree has only the operands; the template, the constraints and the labels are in the
 * print: asm volatile goto ("template" : [name] "=r" (a) : "0" (b) : "memory" : label); */
#include "analyzer/frontend/read/internal.h"

#include <stdlib.h>
#include <string.h>

enum { OUTPUTS, INPUTS, CLOBBERS, LABELS };

static bool has_any(Text constraint, const char *letters) {
    for (const char *at = constraint.begin; at < constraint.end; at++)
        if (strchr(letters, *at))
            return true;
    return false;
}

static void tie_by_register(const AstAsm *assembly, AstAsmOperand *operand, Text constraint) {
    const char *letter = constraint.begin + strspn(constraint.begin, "\"=+&");
    if (!strchr("abcdSD", *letter) || letter[1] != '"')
        return;
    operand->named_register = *letter;
    for (uint32_t i = 0; !operand->is_written && assembly->operands.items[i].is_written; i++)
        if (assembly->operands.items[i].named_register == *letter)
            operand->tied_output = i;
}

static void constrain(const AstAsm *assembly, AstAsmOperand *operand, Text constraint, bool is_output) {
    operand->is_written = is_output;
    operand->is_read = !is_output || has_any(constraint, "+");
    operand->in_memory =
        ast_is_aggregate(operand->value->type) ||
        (has_any(constraint, "moVQ") && !has_any(constraint, "rg") && ast_is_lvalue(operand->value));
    if (g_ascii_isdigit(constraint.begin[1]))
        operand->tied_output = (uint32_t)strtoul(constraint.begin + 1, NULL, 10);
    else
        tie_by_register(assembly, operand, constraint);
}

/* Where __label__ repeats the name, the next label of that name is the one in scope. */
static AstLabel *find_label(Reader *reader, const Node *statement, Text name) {
    const Node *found = NULL;
    bool is_past = false;
    for (const Node *node = reader->now.root; node; node = node_successor(node)) {
        is_past |= node == statement;
        if (node->cursor.kind != CXCursor_LabelStmt ||
            !text_is(name, take_string(reader->arena, clang_getCursorSpelling(node->cursor))))
            continue;
        found = node;
        if (is_past)
            break;
    }
    return found ? read_label(reader, found->cursor) : NULL;
}

static void add_label(Reader *reader, const Node *node, Text name, AstAsm *assembly) {
    AstLabel *label = find_label(reader, node, name);
    if (label) {
        note_jump(reader, label);
        VECTOR_PUSH(reader->arena, assembly->labels, label);
    }
}

static bool is_blank_template(Text quoted) {
    for (const char *at = quoted.begin + 1; at < quoted.end - 1; at++) {
        if (*at == '\\' && (at[1] == 'n' || at[1] == 't'))
            at++;
        else if (*at != ' ')
            return false;
    }
    return true;
}

static void read_sections(Reader *reader, const Node *node, uint32_t keyword, AstAsm *assembly) {
    const Printed *printed = print_definition(reader);
    uint32_t open = token_find(printed, keyword, printed->count, "(");
    uint32_t operand = 0;
    assembly->is_empty = is_blank_template(printed->items[open + 1].text);
    int section = -1;
    for (uint32_t i = open + 2; i < printed->items[open].partner; i = token_after(printed, i)) {
        Text text = printed->items[i].text;
        if (*text.begin == ':')
            section++;
        else if (section == LABELS && text_is_name(text))
            add_label(reader, node, text, assembly);
        else if (section < CLOBBERS && *text.begin == '"' && operand < assembly->operands.count)
            constrain(assembly, &assembly->operands.items[operand++], text, section == OUTPUTS);
    }
}

void read_assembly(Reader *reader, Node *node, AstStmtList *list) {
    AstAsm *assembly = ARENA_NEW(reader->arena, AstAsm);
    /* Until its constraint says more, an operand is anything that it could be. */
    for (Node *child = node->first; child; child = child->next) {
        if (!node_is_expression(child) || child->cursor.kind == CXCursor_AddrLabelExpr)
            continue;
        AstExpr *value = read_expression(reader, child);
        VECTOR_PUSH(reader->arena, assembly->operands,
                    (AstAsmOperand){value, .is_read = true, .in_memory = ast_is_lvalue(value),
                                    .tied_output = IR_NO_INDEX});
    }
    uint32_t keyword = find_construct(reader, node, CONSTRUCT_ASM);
    if (keyword)
        read_sections(reader, node, keyword, assembly);
    append_statement(reader, list, AST_ASM, origin_of_extent(reader, node->cursor))->assembly = assembly;
}
