/* Initializers (C17 6.7.9). libclang shows only what is written, so this walks the current object as the
 * standard does: it puts back elided braces, follows designators, and lets later values override earlier
 * ones. */
#include "analyzer/frontend/input_limits.h"
#include "analyzer/frontend/read/internal.h"

#include <stdlib.h>

typedef struct {
    Reader *reader;
    Node *item;       /* The next one in the list at hand. */
    Node *designator; /* The item's next designator; NULL when only its value is left. */
    const Node *read_node;
    AstExpr *read_value; /* The value of `read_node`, which elision looks at more than once. */
    uint32_t *budget;
    AstInit *whole;
    GPtrArray *tables; /* See index_parts. */
} Walk;

typedef struct {
    AstInit *init;
    const AstType *type;
} Object;

static void initialize(Walk *walk, Object object);

bool node_is_designation(const Node *node) {
    return node->cursor.kind == CXCursor_UnexposedExpr && node->count >= 2 &&
           node->parent->cursor.kind == CXCursor_InitListExpr &&
           clang_getCursorType(node->cursor).kind == CXType_Void;
}

static void move_to(Walk *walk, Node *item) {
    walk->item = item;
    walk->designator = item && node_is_designation(item) ? item->first : NULL;
}

static Node *value_node(const Walk *walk) {
    return node_is_designation(walk->item) ? walk->item->last : walk->item;
}

/* libclang shows an #embed as one element, and neither its length nor its bytes. */
static bool is_embedded(Reader *reader, const Node *node) {
    while (node->cursor.kind == CXCursor_UnexposedExpr && node->count == 1)
        node = node->first;
    return node->cursor.kind == CXCursor_UnexposedExpr && node->count == 0 &&
           text_is(ast_place_text(origin_of_token(reader, node->cursor).place), "#");
}

/* Compilers let a static initializer copy a constant object, or a member of one. Only numbers arrive folded.
 */
static bool copies_constant(const AstExpr *value) {
    while (value->kind == AST_CONVERT)
        value = value->left;
    if (value->type->kind == AST_ARRAY || value->type->kind == AST_FUNCTION)
        return false;
    while (value->kind == AST_MEMBER)
        value = value->left;
    return value->kind == AST_GLOBAL;
}

static AstExpr *read_value(Reader *reader, Node *node, AstInit *whole) {
    AstExpr *value = read_expression(reader, node);
    whole->is_partial |=
        reader->now.is_static && reader->parse->request->mode != FRONTEND_COMPILE && copies_constant(value);
    return value;
}

static AstExpr *read_item(Walk *walk, Node *node) {
    Reader *reader = walk->reader;
    if (!is_embedded(reader, node))
        return read_value(reader, node, walk->whole);
    walk->whole->is_partial = true;
    if (reader->parse->request->mode == FRONTEND_COMPILE)
        return read_fail(reader, FRONTEND_UNSUPPORTED, node->cursor,
                         "libclang does not show what #embed gives");
    return ast_constant(reader->arena, reader->basic.int_type, 0, (AstOrigin){0});
}

static AstExpr *peek_value(Walk *walk) {
    Node *node = value_node(walk);
    if (walk->read_node != node) {
        walk->read_value = read_item(walk, node);
        walk->read_node = node;
    }
    return walk->read_value;
}

static bool is_record(const AstType *type) {
    return type->kind == AST_RECORD;
}

static uint64_t part_count(const AstType *type) {
    if (is_record(type))
        return type->record->fields.count;
    return type->is_complete ? type->length : UINT64_MAX;
}

/* Unnamed bit-fields take no initializer. */
static uint64_t skip_padding(const AstType *type, uint64_t index) {
    while (is_record(type) && index < part_count(type) && type->record->fields.items[index].is_bit_field &&
           !*type->record->fields.items[index].name)
        index++;
    return index;
}

/* Parts mostly come in order. A list that does not gets a table of positions, and is sorted at the end. */
static void index_parts(Walk *walk, AstInit *init) {
    GHashTable *positions = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < init->parts.count; i++)
        remember(positions, GSIZE_TO_POINTER(init->parts.items[i].index), GUINT_TO_POINTER(i + 1));
    g_ptr_array_add(walk->tables, positions);
    init->table = walk->tables->len;
}

/* The position of the part with that index; the number of parts if there is none yet. */
static uint32_t find_part(Walk *walk, AstInit *init, uint64_t index) {
    uint32_t count = init->parts.count;
    if (!init->table && (count == 0 || init->parts.items[count - 1].index <= index))
        return count > 0 && init->parts.items[count - 1].index == index ? count - 1 : count;
    if (!init->table)
        index_parts(walk, init);
    GHashTable *positions = walk->tables->pdata[init->table - 1];
    uint32_t known = GPOINTER_TO_UINT(g_hash_table_lookup(positions, GSIZE_TO_POINTER(index)));
    if (!known)
        remember(positions, GSIZE_TO_POINTER(index), GUINT_TO_POINTER(count + 1));
    return known ? known - 1 : count;
}

static Object part_of(Walk *walk, Object whole, uint64_t index) {
    AstInit *init = whole.init;
    const AstRecord *record = is_record(whole.type) ? whole.type->record : NULL;
    if (record && record->is_union && init->parts.count > 0 && init->parts.items[0].index != index)
        init->parts.count = 0;
    uint32_t position = find_part(walk, init, index);
    if (position == init->parts.count)
        VECTOR_PUSH(walk->reader->arena, init->parts, (AstInit){.index = index});
    return (Object){&init->parts.items[position],
                    record ? record->fields.items[index].type : whole.type->element};
}

static bool spend(Walk *walk) {
    if (*walk->budget > 0) {
        --*walk->budget;
        return true;
    }
    Reader *reader = walk->reader;
    read_fail(reader, FRONTEND_LIMIT, reader->now.root->cursor,
              arena_printf(reader->lasting, "an initializer has more elements than the limit of %d",
                           LIMIT_INITIALIZERS));
    move_to(walk, NULL);
    return false;
}

/* Gives the items that have no designator to the parts from `index` on. */
static void fill(Walk *walk, Object object, uint64_t index) {
    bool is_union = is_record(object.type) && object.type->record->is_union;
    if (is_union && index > 0)
        return;
    for (index = skip_padding(object.type, index);
         walk->item && !walk->designator && index < part_count(object.type);
         index = skip_padding(object.type, index + 1)) {
        const Node *before = walk->item;
        initialize(walk, part_of(walk, object, index));
        if (is_union || (walk->item == before && !is_record(object.type)))
            return;
    }
}

/* [a ... b] and [a][b] have the same children. */
static bool is_range(Walk *walk, const Node *index, const AstType *array) {
    const Node *next = index->next;
    if (!next->next || !node_is_expression(next))
        return false;
    if (array->element->kind != AST_ARRAY)
        return true;
    uint32_t token = find_construct(walk->reader, next, CONSTRUCT_DESIGNATOR);
    if (token == 0)
        read_fail(walk->reader, FRONTEND_UNSUPPORTED, next->cursor, "libclang does not show this designator");
    return token_is(print_definition(walk->reader), token, ".");
}

/* Takes one designator, and gives the parts that it names. */
static bool take_designator(Walk *walk, const AstType *type, uint64_t *first, uint64_t *last) {
    Node *designator = walk->designator;
    if (designator->cursor.kind == CXCursor_MemberRef) {
        const AstField *field = read_field(walk->reader, clang_getCursorReferenced(designator->cursor));
        if (!field || field->record != type->record)
            return false;
        *first = *last = field->position;
    } else {
        if (is_record(type) || !type->element)
            return false;
        *first = *last = (uint64_t)read_constant(walk->reader, designator);
        if (is_range(walk, designator, type)) {
            designator = designator->next;
            *last = (uint64_t)read_constant(walk->reader, designator);
        }
    }
    walk->designator = designator->next->next ? designator->next : NULL;
    return *first <= *last && *last < part_count(type);
}

/* Follows the item's designators into the object, then goes on with the parts after the one they name. */
static void designate(Walk *walk, Object object, bool goes_on) {
    uint64_t first = 0;
    uint64_t last = 0;
    if (!take_designator(walk, object.type, &first, &last)) {
        read_fail_invalid(walk->reader, walk->item->cursor);
        move_to(walk, NULL);
        return;
    }
    Node *item = walk->item;
    Node *rest = walk->designator;
    *walk->budget = last - first < *walk->budget ? *walk->budget : 0;
    for (uint64_t index = first; index <= last && spend(walk); index++) {
        walk->item = item;
        walk->designator = rest;
        if (rest)
            designate(walk, part_of(walk, object, index), goes_on && index == last);
        else
            initialize(walk, part_of(walk, object, index));
    }
    if (goes_on)
        fill(walk, object, last + 1);
}

static bool is_whole_value(const AstExpr *value, const AstType *type) {
    if (type->kind == AST_ARRAY)
        return value->type->kind == AST_ARRAY && (value->kind != AST_STRING || ast_is_integer(type->element));
    if (is_record(type))
        return value->type->record == type->record;
    return type->kind != AST_VECTOR || !type->element || value->type->kind == AST_VECTOR;
}

/* Whether braces hold one value for the whole object, as around a scalar or a string. */
static bool holds_whole_value(Walk *walk, const Node *list, const AstType *type) {
    if (!ast_is_aggregate(type) || (type->kind == AST_COMPLEX && list->count == 1))
        return true;
    if (walk->designator || walk->item->cursor.kind == CXCursor_InitListExpr || is_record(type))
        return false;
    return type->kind != AST_COMPLEX && (type->kind != AST_ARRAY || peek_value(walk)->kind == AST_STRING) &&
           is_whole_value(peek_value(walk), type);
}

static void initialize_from_list(const Walk *outer, const Node *list, Object object) {
    Walk walk = *outer;
    *object.init = (AstInit){.index = object.init->index};
    move_to(&walk, list->first);
    if (walk.item && holds_whole_value(&walk, list, object.type)) {
        initialize(&walk, object);
        return;
    }
    if (walk.item)
        fill(&walk, object, 0);
    while (walk.item) {
        if (walk.designator)
            designate(&walk, object, true);
        /* An excess element. */
        else
            move_to(&walk, walk.item->next);
    }
}

/* Gives the item's value to the object or, where braces are elided, that and further items to its parts. */
static void initialize(Walk *walk, Object object) {
    Node *node = value_node(walk);
    if (node->cursor.kind == CXCursor_InitListExpr) {
        initialize_from_list(walk, node, object);
    } else if (is_whole_value(peek_value(walk), object.type)) {
        AstExpr *value = peek_value(walk);
        value = object.type->kind == AST_ARRAY ? value : ast_convert(walk->reader->arena, value, object.type);
        *object.init = (AstInit){.index = object.init->index, .value = value};
    } else {
        fill(walk, object, 0);
        return;
    }
    move_to(walk, walk->item->next);
}

static int compare_parts(const void *a, const void *b) {
    uint64_t left = ((const AstInit *)a)->index;
    uint64_t right = ((const AstInit *)b)->index;
    return (left > right) - (left < right);
}

static void sort_parts(AstInit *init) {
    if (init->table)
        qsort(init->parts.items, init->parts.count, sizeof(AstInit), compare_parts);
    for (uint32_t i = 0; i < init->parts.count; i++)
        sort_parts(&init->parts.items[i]);
}

AstInit *read_initializer(Reader *reader, Node *node, const AstType *type) {
    AstInit *init = ARENA_NEW(reader->arena, AstInit);
    if (!read_fields(reader, type)) {
        read_fail_invalid(reader, node->cursor);
    } else if (node->cursor.kind != CXCursor_InitListExpr) {
        AstExpr *value = read_value(reader, node, init);
        init->value = type->kind == AST_ARRAY ? value : ast_convert(reader->arena, value, type);
    } else {
        g_autoptr(GPtrArray) tables = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
        uint32_t budget = LIMIT_INITIALIZERS;
        initialize_from_list(&(Walk){.reader = reader, .budget = &budget, .whole = init, .tables = tables},
                             node, (Object){init, type});
        sort_parts(init);
    }
    return init;
}
