/* Takes a snapshot of the cursors under a definition. */
#include "analyzer/frontend/input_limits.h"
#include "analyzer/frontend/read/internal.h"

typedef struct {
    Reader *reader;
    Node *latest;
} Walk;

static bool is_same(CXCursor a, CXCursor b) {
    return a.kind == b.kind && cursor_key(a) == cursor_key(b);
}

bool node_is_elvis(const Node *node) {
    return node->cursor.kind == CXCursor_UnexposedExpr && node->count >= 2 &&
           is_same(node->first->cursor, node->first->next->cursor) && node_is_expression(node->first);
}

static Node *add_child(Arena *arena, Node *parent, CXCursor cursor) {
    Node *node = ARENA_NEW(arena, Node);
    node->cursor = cursor;
    node->parent = parent;
    /* Implicit conversions and cases in a row cost no nesting that the author can see. */
    bool is_repeated = parent->cursor.kind == cursor.kind;
    bool is_flat = is_repeated ? cursor.kind == CXCursor_CaseStmt : cursor.kind == CXCursor_UnexposedExpr;
    node->depth = parent->depth + !is_flat;
    *(parent->last ? &parent->last->next : &parent->first) = node;
    parent->last = node;
    parent->count++;
    return node;
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent_cursor, CXClientData data) {
    Walk *walk = data;
    Node *parent = walk->latest;
    while (parent->parent && !is_same(parent->cursor, parent_cursor))
        parent = parent->parent;
    /* Clang's wrapper around a constant expression shows as the expression itself. */
    if (is_same(cursor, parent_cursor))
        return CXChildVisit_Recurse;
    Node *node = add_child(walk->reader->arena, parent, cursor);
    if (node->depth > LIMIT_TREE_DEPTH) {
        read_fail(walk->reader, FRONTEND_LIMIT, cursor,
                  arena_printf(walk->reader->lasting,
                               "operators or statements nest deeper than the limit of %d", LIMIT_TREE_DEPTH));
        return CXChildVisit_Break;
    }
    /* Entering the repeated operand of a ?: b would triple the work at each level. */
    if (parent->count <= 3 && node_is_elvis(parent)) {
        walk->latest = parent;
        return CXChildVisit_Continue;
    }
    walk->latest = node;
    return CXChildVisit_Recurse;
}

Node *read_nodes(Reader *reader, CXCursor root) {
    Node *node = ARENA_NEW(reader->arena, Node);
    node->cursor = root;
    clang_visitChildren(root, visit, &(Walk){reader, node});
    return node;
}

Node *node_successor(const Node *node) {
    if (node->first)
        return node->first;
    while (node && !node->next)
        node = node->parent;
    return node ? node->next : NULL;
}
