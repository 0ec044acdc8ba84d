/* Structs and unions: their names, fields and layout. */
#include "analyzer/frontend/read/internal.h"

#include <string.h>

typedef struct {
    AstRecord ast; /* First, so that a record leads back here. */
    CXType type;
    bool is_invalid;
    AstField *holder; /* For an anonymous member's record, that member. */
} Record;

typedef struct {
    Reader *reader;
    CursorList cursors;
} FieldWalk;

/* clang spells an unnamed record with the path by which it was included, which differs between modules. */
static const char *record_name(Reader *reader, CXCursor declaration) {
    if (!clang_Cursor_isAnonymous(declaration))
        return take_string(reader->lasting, clang_getCursorSpelling(declaration));
    CXFile file = NULL;
    unsigned line = 0;
    unsigned column = 0;
    clang_getSpellingLocation(clang_getCursorLocation(declaration), &file, &line, &column, NULL);
    const char *path = take_string(reader->arena, clang_getFileName(file));
    const char *slash = strrchr(path, '/');
    return arena_printf(reader->lasting, "%s:%u:%u", slash ? slash + 1 : path, line, column);
}

AstRecord *read_record(Reader *reader, CXType type) {
    Record *record = ARENA_NEW(reader->lasting, Record);
    record->type = type;
    return &record->ast;
}

static enum CXVisitorResult collect_field(CXCursor cursor, CXClientData data) {
    FieldWalk *walk = data;
    VECTOR_PUSH(walk->reader->arena, walk->cursors, cursor);
    return CXVisit_Continue;
}

static uint64_t round_up(uint64_t offset, uint64_t alignment) {
    return (offset + alignment - 1) / alignment * alignment;
}

/* A member lies at the next multiple of its alignment, unless it is a bit-field that fits before that. All
 * three numbers are in bits. */
static uint64_t natural_offset(const AstField *field, uint64_t end, uint64_t alignment) {
    bool fits = field->bit_width > 0 && end % alignment + field->bit_width <= field->type->size * 8;
    return fits ? end : round_up(end, alignment);
}

/* libclang walks the whole record, and all that it holds, for each offset. A record without attributes and
 * packing needs none of that. */
static bool lay_out_naturally(const Dialect *dialect, Record *record, const CXCursor *cursors) {
    uint64_t end = 0;
    uint64_t strictest = 1;
    for (uint32_t i = 0; i < record->ast.fields.count; i++) {
        AstField *field = &record->ast.fields.items[i];
        long long alignment = clang_Type_getAlignOf(clang_getCursorType(cursors[i]));
        bool is_plain = dialect->has_plain_bit_fields && field->type->size == (uint64_t)alignment;
        if ((field->is_bit_field && !is_plain) || alignment < 1 || clang_Cursor_hasAttrs(cursors[i]))
            return false;
        field->bit_offset = record->ast.is_union ? 0 : natural_offset(field, end, (uint64_t)alignment * 8);
        end = MAX(end, field->bit_offset + (field->is_bit_field ? field->bit_width : field->type->size * 8));
        strictest = MAX(strictest, (uint64_t)alignment);
    }
    return round_up(end, strictest * 8) == record->ast.size * 8 &&
           (long long)strictest == clang_Type_getAlignOf(record->type) &&
           !clang_Cursor_hasAttrs(clang_getTypeDeclaration(record->type));
}

static void lay_out(const Dialect *dialect, Record *record, const CXCursor *cursors) {
    if (lay_out_naturally(dialect, record, cursors))
        return;
    for (uint32_t i = 0; i < record->ast.fields.count; i++) {
        long long offset = clang_Cursor_getOffsetOfField(cursors[i]);
        record->is_invalid |= offset < 0;
        record->ast.fields.items[i].bit_offset = (uint64_t)offset;
    }
}

static void describe_field(Reader *reader, Record *record, CXCursor cursor, uint32_t position) {
    AstField *field = &record->ast.fields.items[position];
    CXType type = clang_getCursorType(cursor);
    *field = (AstField){.type = read_type(reader, type),
                        .record = &record->ast,
                        .position = position,
                        .is_bit_field = clang_Cursor_isBitField(cursor),
                        .ir_index = IR_NO_INDEX};
    field->bit_width = field->is_bit_field ? (uint32_t)clang_getFieldDeclBitWidth(cursor) : 0;
    bool is_anonymous =
        field->type->kind == AST_RECORD && clang_Cursor_isAnonymousRecordDecl(clang_getTypeDeclaration(type));
    field->name = is_anonymous ? "" : take_string(reader->lasting, clang_getCursorSpelling(cursor));
    if (is_anonymous)
        ((Record *)field->type->record)->holder = field;
    record->is_invalid |= !read_fields(reader, field->type);
    remember(reader->fields, cursor_key(cursor), field);
}

static void describe_record(Reader *reader, Record *record) {
    CXCursor declaration = clang_getTypeDeclaration(record->type);
    record->ast.has_fields = true;
    record->ast.name = record_name(reader, declaration);
    record->ast.is_union = declaration.kind == CXCursor_UnionDecl;
    record->is_invalid = clang_isInvalidDeclaration(declaration);
    if (record->is_invalid)
        return;
    FieldWalk walk = {.reader = reader};
    clang_Type_visitFields(record->type, collect_field, &walk);
    record->ast.fields.items = ARENA_ARRAY(reader->lasting, AstField, walk.cursors.count);
    record->ast.fields.count = record->ast.fields.capacity = walk.cursors.count;
    for (uint32_t i = 0; i < walk.cursors.count; i++)
        describe_field(reader, record, walk.cursors.items[i], i);
    lay_out(&reader->parse->dialect, record, walk.cursors.items);
}

bool read_fields(Reader *reader, const AstType *type) {
    while (type->kind == AST_ARRAY)
        type = type->element;
    if (type->kind != AST_RECORD)
        return true;
    Record *record = (Record *)type->record;
    if (!record->ast.has_fields)
        describe_record(reader, record);
    return !record->is_invalid;
}

AstField *read_field(Reader *reader, CXCursor field) {
    AstField *known = g_hash_table_lookup(reader->fields, cursor_key(field));
    if (!known && field.kind == CXCursor_FieldDecl) {
        read_fields(reader, read_type(reader, clang_getCursorType(clang_getCursorSemanticParent(field))));
        known = g_hash_table_lookup(reader->fields, cursor_key(field));
    }
    return known && !((const Record *)known->record)->is_invalid ? known : NULL;
}

static AstExpr *select_field(Reader *reader, AstExpr *object, AstField *field, AstOrigin origin) {
    AstField *holder = ((const Record *)field->record)->holder;
    if (field->record != object->type->record && holder)
        object = select_field(reader, object, holder, origin);
    AstExpr *member = ast_operator(reader->arena, AST_MEMBER, field->type, origin, object, NULL);
    member->field = field;
    return member;
}

/* libclang leaves out every other step through anonymous members. */
AstExpr *read_member_path(Reader *reader, AstExpr *object, CXCursor field, AstOrigin origin) {
    AstField *member = read_fields(reader, object->type) ? read_field(reader, field) : NULL;
    return member ? select_field(reader, object, member, origin) : NULL;
}
