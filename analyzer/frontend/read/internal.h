/* What the reader's files share. */
#pragma once

#include "analyzer/frontend/ast/build.h"
#include "analyzer/frontend/read/reader.h"

/* A cursor with its children. One recursive visit is much cheaper than a visit for each level. */
typedef struct Node Node;
struct Node {
    CXCursor cursor;
    Node *parent, *first, *last, *next;
    uint32_t count, depth;
    /* Set once an expression is read. Unlike the expression's origin, it has the parentheses. */
    AstOrigin extent;
};

typedef struct {
    Text text;
    uint32_t partner; /* For an opening bracket, the index of the closing one; else the token's own index. */
} Token;

/* A declaration as libclang prints it, free of macros. The last token is empty. */
typedef VECTOR(Token) Printed;

/* What can be found in the print by counting. */
typedef enum {
    CONSTRUCT_FOR,
    CONSTRUCT_ASM,
    CONSTRUCT_GENERIC,
    CONSTRUCT_VARIABLE_SIZE,
    CONSTRUCT_DESIGNATOR,
    CONSTRUCT_COUNT,
} Construct;

typedef struct {
    const void *key;
    uint32_t token;
} Pairing;

typedef VECTOR(Pairing) PairingList;

typedef struct {
    AstLabel *label;
    AstScope *scope;
    uint32_t serial;
} Jump;

/* The state of reading one definition. */
typedef struct {
    AstDefinition *definition;
    Node *root;
    ReadFailure failure;
    bool is_postponed, wants_probe;
    bool is_static;              /* The expression at hand initializes static storage. */
    bool has_adjusted_parameter; /* libclang gives wrong types around array and function parameters. */
    AstScope *scope;
    uint32_t serial;
    AstLabel *break_label, *continue_label;
    AstStmt *switch_statement;
    VECTOR(Jump) jumps;
    VECTOR(AstVariable *) variables; /* The named ones. */
    bool *is_mention;                /* By byte of the definition: the tree has a variable there. */
    Printed printed;
    bool is_paired[CONSTRUCT_COUNT];
} Reading;

typedef struct SourceFile SourceFile;

struct Reader {
    Arena *lasting; /* As long as the translation unit. */
    Arena *arena;   /* As long as the definition. */
    const Parse *parse;
    CXTranslationUnit unit;
    IrModule *module;
    AstBasicTypes basic;
    SourceFile *main_file, *recent_file;
    bool lacks_header, saw_implicit_declaration, saw_header_definition;
    ReadFailureList omissions;
    Reading now;

    /* Keys are libclang's own pointers; see cursor_key. */
    GHashTable *files, *types, *fields, *enumerators;
    GHashTable *symbols;      /* by declaration */
    GHashTable *named;        /* Symbols at file scope, by link name. */
    GHashTable *definitions;  /* The cursor for each symbol. */
    GHashTable *declarations; /* Declarations, by canonical key. */
    GHashTable *locals;       /* Variables, labels, bounds and tokens of the definition at hand. */
    GHashTable *answers;      /* What probes found out. */
    GHashTable *questions;    /* The keys of the answers to come, by offset in `probes`. */
    GString *probes;
    CXPrintingPolicy whole_policy, terse_policy;
};

/* The declaration or statement behind a cursor. libclang has no other identity that can be hashed without
 * collisions. */
static inline const void *cursor_key(CXCursor cursor) {
    bool is_statement = cursor.kind >= CXCursor_FirstExpr && cursor.kind <= CXCursor_LastStmt;
    return cursor.data[is_statement ? 1 : 0];
}

static inline const void *canonical_key(CXCursor declaration) {
    return cursor_key(clang_getCanonicalCursor(declaration));
}

static inline bool is_extern(CXCursor declaration) {
    return clang_Cursor_getStorageClass(declaration) == CX_SC_Extern;
}

static inline bool node_is_expression(const Node *node) {
    return node->cursor.kind >= CXCursor_FirstExpr && node->cursor.kind <= CXCursor_LastExpr;
}

static inline void remember(GHashTable *table, const void *key, const void *value) {
    g_hash_table_insert(table, (void *)key, (void *)value);
}

/* reader.c */

#define FOREIGN_CONVENTION "calling conventions other than C's"

/* Notes `what` for reader_omissions. */
void read_omit(Reader *reader, CXCursor cursor, const char *what);

/* Gives up on the definition. Reading goes on, harmlessly, with the placeholder that this returns. */
AstExpr *read_fail(Reader *reader, FrontendCause cause, CXCursor cursor, const char *message);

/* The same, for what an error elsewhere in the file has broken. */
AstExpr *read_fail_invalid(Reader *reader, CXCursor cursor);

/* nodes.c */

Node *read_nodes(Reader *reader, CXCursor root);

/* The node after this one in pre-order, or NULL. */
Node *node_successor(const Node *node);

/* Whether the node is GNU's a ?: b, whose children are a, a, a and b. */
bool node_is_elvis(const Node *node);

/* origins.c */

SourceFile *read_file(Reader *reader, CXFile file);
void source_file_free(void *file);
bool place_is_in_system_header(const Reader *reader, AstPlace place);

/* The token at the cursor's location: its first, or a declaration's or member's name. */
AstOrigin origin_of_token(Reader *reader, CXCursor cursor);

/* The whole cursor. This is slower, and for an operator takes time in proportion to the depth. */
AstOrigin origin_of_extent(Reader *reader, CXCursor cursor);

/* An operator that starts with `symbol` between two operands. */
AstOrigin origin_of_infix(Reader *reader, const Node *left, AstOrigin right, char symbol);

/* Extends the origin over `symbols`, if the source goes on with them. */
AstOrigin origin_through(AstOrigin origin, const char *symbols);

/* The cursor's first token as it is spelled, even if a macro pastes it together. */
const char *read_first_token(Reader *reader, CXCursor cursor);

/* configuration.c */

/* Whether the offset lies in an #if that has an #else, or that only gives a macro its default. */
bool is_one_of_choices(Reader *reader, AstFile *file, uint32_t offset);

/* False for the few macros that every build defines alike, however many ways there are to do so. */
bool macro_may_vary(Text use);

/* Notes that the tree declares or uses a variable there. */
void note_mention(Reader *reader, AstPlace place);

/* Sets IR_VARIABLE_CONFIGURED and AstDefinition.is_conditional for the function that has just been read. */
void mark_configured_parts(Reader *reader);

/* types.c */

void read_basic_types(Reader *reader);
const AstType *read_type(Reader *reader, CXType type);

/* The pointer that an array or a function is adjusted to (C17 6.7.6.3); any other type is unchanged. */
const AstType *adjusted_type(Reader *reader, const AstType *type);

/* Appends what evaluates the array lengths that the node's children give for `type`, up to the child
 * `stop`. */
void read_bounds(Reader *reader, const Node *node, const Node *stop, const AstType *type,
                 AstExprList *bindings);

/* records.c */

AstRecord *read_record(Reader *reader, CXType type);

/* Makes sure that the fields are there, in the type and in all that it holds. False if it has errors. */
bool read_fields(Reader *reader, const AstType *type);

/* The member `field` of `object`, through the anonymous members between them. */
AstExpr *read_member_path(Reader *reader, AstExpr *object, CXCursor field, AstOrigin origin);

/* NULL if its record has errors. */
AstField *read_field(Reader *reader, CXCursor field);

/* symbols.c */

/* What only the whole list of declarations at file scope can tell about a symbol. */
typedef struct {
    CXCursor tentative;   /* The last of an object that is not extern (C17 6.9.2), or a null cursor. */
    bool forces_external; /* One of an inline function is extern or is not inline (C17 6.7.4). */
} Declarations;

typedef VECTOR(CXCursor) CursorList;

/* The declarations of functions and objects at file scope, without those of a preamble. */
CursorList scan_file_scope(Reader *reader);

AstSymbol *read_symbol(Reader *reader, CXCursor declaration);
AstSymbol *read_static_local(Reader *reader, CXCursor declaration);

/* The function or object at file scope that an attribute names, or NULL. */
AstSymbol *read_symbol_named(Reader *reader, const char *name);

/* A function of the C library, which need not be declared. */
AstSymbol *library_symbol(Reader *reader, const char *name, const AstType *type);

/* attributes.c */

typedef struct {
    unsigned symbol_flags;
    IrAttributes function;
    const char *label, *alias, *cleanup;
    bool needs_alignment; /* Set by the caller: find it even if that takes another parse. */
    uint32_t alignment;
    bool is_unused, is_used, is_gnu_inline, is_overloadable, is_weak_reference;
    bool has_section, has_priority, has_resolver;
} Attributes;

/* Adds the attributes that this very declaration spells out. */
void read_attributes(Reader *reader, CXCursor declaration, Attributes *attributes);

/* Adds GCC's `access`, which clang drops, where the function's declaration has it in its own text. */
void read_access_attributes(Reader *reader, CXCursor function, IrAttributes *attributes);

/* Those of all declarations of a symbol. `definition` may be a null cursor. */
Attributes gather_attributes(Reader *reader, CXCursor declaration, CXCursor definition);

/* declarations.c */

AstVariable *new_variable(Reader *reader, const char *name, const AstType *type, AstOrigin origin);
void read_declaration(Reader *reader, Node *node, AstStmtList *list);
void read_function(Reader *reader, Node *node);
void read_object(Reader *reader, Node *node);

/* expressions.c */

AstExpr *read_expression(Reader *reader, Node *node);

/* The type of an expression that is not an lvalue. */
const AstType *read_value_type(Reader *reader, const Node *node);

AstExpr *address_of(Reader *reader, AstExpr *object, const AstType *type, AstOrigin origin);

/* constants.c */

/* Asks clang, which ignores side effects, for an integer of at most 64 bits. */
bool evaluate_integer(CXCursor cursor, IrBits *number);

/* The same as a node, also for float and double. NULL if clang does not know or cannot tell exactly. */
AstExpr *read_evaluated(Reader *reader, const Node *node, AstOrigin origin);

AstExpr *read_literal(Reader *reader, Node *node);
AstExpr *read_string(Reader *reader, Node *node);
AstExpr *read_enumerator(Reader *reader, CXCursor declaration, const AstType *type, AstOrigin origin);

/* The number that a case label or a designator gives. */
IrBits read_constant(Reader *reader, Node *node);

/* hidden.c: the expressions that libclang leaves unexposed or shows only in part */

AstExpr *read_unexposed(Reader *reader, Node *node);
AstExpr *read_generic(Reader *reader, Node *node);
/* What cannot be made out may do anything to the variables that it names, and costs no function. */
AstExpr *read_unknown(Reader *reader, const Node *node, const char *name);
AstExpr *read_size(Reader *reader, Node *node);

static inline bool names_atomic_operation(const char *name) {
    return g_str_has_prefix(name, "__atomic_") || g_str_has_prefix(name, "__c11_atomic_");
}

/* Whether the node is sizeof of a type name that has a variable length written in it. */
bool node_is_variable_size(const Node *node);

/* calls.c */

AstExpr *read_call(Reader *reader, Node *node);

/* A builtin whose arguments are the node's children from `first` on. */
AstExpr *read_builtin(Reader *reader, const char *name, const AstType *type, AstOrigin origin, Node *first);

/* initializers.c */

AstInit *read_initializer(Reader *reader, Node *node, const AstType *type);
bool node_is_designation(const Node *node);

/* statements.c */

AstStmt *append_statement(Reader *reader, AstStmtList *list, AstStmtKind kind, AstOrigin origin);
AstStmt *open_block(Reader *reader, AstStmtList *list, AstOrigin origin);

/* Reads a compound statement into a block that is open, and closes it. */
void read_block_items(Reader *reader, const Node *node, AstStmt *block);

/* The label of a LabelStmt or of a LabelRef. */
AstLabel *read_label(Reader *reader, CXCursor cursor);
void note_jump(Reader *reader, AstLabel *label);

/* Notes in each scope which declarations the function's jumps pass over. */
void mark_bypassed_declarations(Reader *reader);

/* assembly.c */

void read_assembly(Reader *reader, Node *node, AstStmtList *list);

/* printed.c */

/* Without the body or the initializer. */
Printed print_declarator(Reader *reader, CXCursor declaration);
const Printed *print_definition(Reader *reader);

static inline bool token_is(const Printed *printed, uint32_t index, const char *word) {
    return index < printed->count && text_is(printed->items[index].text, word);
}

/* The token after this one, or after the group that it opens. */
static inline uint32_t token_after(const Printed *printed, uint32_t index) {
    return printed->items[index].partner + 1;
}

/* The first `word` from `index` on that is in no inner group, or `end`. */
uint32_t token_find(const Printed *printed, uint32_t index, uint32_t end, const char *word);

/* Each construct of the kind in the definition, with its first token. Empty if tree and print disagree. */
PairingList pair_constructs(Reader *reader, Construct construct);

/* The first token of the node's construct in the definition's print, or 0. For an index in a designator, that
 * is its bracket, or the dots if it ends a range. */
uint32_t find_construct(Reader *reader, const Node *node, Construct construct);

/* probes.c */

/* Gives how many arms follow the one that a _Generic selects, or the size of a variable type whose variable
 * lengths are 1. If that takes a parse, it postpones the definition and gives 0. False if there is no
 * answer. */
bool probe_node(Reader *reader, const Node *node, uint64_t *answer);

/* The same for the alignment that an attribute, given by its name and argument, asks of a declaration. */
bool probe_alignment(Reader *reader, CXCursor declaration, Text attribute, uint64_t *answer);

/* Adds the definition at hand to the next parse, with a question at each construct. */
void probe_definition(Reader *reader);
