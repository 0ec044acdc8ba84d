/* Decodes a function; body_writer.c is its mirror. Any bytes are safe to read, and the verifier judges the
 * result. */
#include "ir/core/body.h"
#include "ir/core/bytes.h"

typedef struct {
    ByteReader in;
    IrBody body;
    IrFunc *func;
    uint32_t last_line;
} Reader;

bool ir_body_read(const IrModule *module, uint32_t symbol, Arena *arena, IrBody *body) {
    const uint32_t limits[IR_BODY_TABLE_COUNT] = {
        [IR_BODY_FILES] = module->files.count,
        [IR_BODY_SYMBOLS] = module->symbols.count,
        [IR_BODY_FIELDS] = module->fields.count,
        [IR_BODY_SIGNATURES] = module->signatures.count,
    };
    ByteReader in = bytes_reader(module->symbols.items[symbol].body, module->symbols.items[symbol].body_size);
    for (unsigned table = 0; table < IR_BODY_TABLE_COUNT; table++) {
        VECTOR_ALLOCATE(arena, body->tables[table], bytes_get_count(&in));
        for (uint32_t i = 0; i < body->tables[table].count; i++)
            body->tables[table].items[i] = bytes_get_below(&in, limits[table]);
    }
    body->line = bytes_get_32(&in);
    body->code = bytes_get_block(&in, &body->code_size);
    return bytes_finished(&in) && body->tables[IR_BODY_FILES].count > 0;
}

/* Unsigned arithmetic, so that a damaged difference wraps. */
static uint32_t get_offset(ByteReader *in) {
    return (uint32_t)bytes_get_signed(in);
}

static IrSpan get_span(Reader *reader) {
    uint32_t file = bytes_get_below(&reader->in, reader->body.tables[IR_BODY_FILES].count + 1);
    if (file == 0)
        return (IrSpan){0};
    IrSpan span = {.file = reader->body.tables[IR_BODY_FILES].items[file - 1],
                   .line = get_offset(&reader->in)};
    if (file == 1)
        span.line = reader->last_line += span.line;
    span.column = bytes_get_32(&reader->in);
    span.end_line = span.line + get_offset(&reader->in);
    span.end_column = bytes_get_32(&reader->in);
    return span;
}

static uint32_t get_entry(Reader *reader, IrBodyTable table) {
    uint32_t position = bytes_get_below(&reader->in, reader->body.tables[table].count);
    return reader->in.failed ? 0 : reader->body.tables[table].items[position];
}

static IrBits get_immediate(Reader *reader, IrOp op) {
    switch (ir_op_info[op].immediate) {
    case IR_HAS_NOTHING: return 0;
    case IR_HAS_BITS: return bytes_get_wide(&reader->in);
    case IR_HAS_VARIABLE: return bytes_get_32(&reader->in) - 1;
    case IR_HAS_SYMBOL: return get_entry(reader, IR_BODY_SYMBOLS);
    case IR_HAS_FIELD: return get_entry(reader, IR_BODY_FIELDS);
    case IR_HAS_SIGNATURE: return get_entry(reader, IR_BODY_SIGNATURES);
    default: return bytes_get_number(&reader->in);
    }
}

static void get_value(Reader *reader, uint32_t index) {
    ByteReader *in = &reader->in;
    IrValueList *operands = &reader->func->operands;
    IrValue *value = &reader->func->values.items[index];
    value->op = (IrOp)bytes_get_below(in, IR_OP_COUNT);
    uint32_t shape =
        bytes_get_below(in, ((uint64_t)operands->capacity - operands->count + 1) * IR_TYPE_COUNT);
    value->type = (IrType)(shape % IR_TYPE_COUNT);
    value->first_operand = operands->count;
    value->operand_count = shape / IR_TYPE_COUNT;
    uint32_t flags = bytes_get_below(in, 2 << IR_FLAG_COUNT);
    value->flags = flags >> 1;
    value->name = flags & 1 ? bytes_get_string(in) : NULL;
    value->immediate = get_immediate(reader, value->op);
    value->span = get_span(reader);
    for (uint32_t n = 0; n < value->operand_count; n++)
        operands->items[operands->count++].index = index - get_offset(in);
}

static void get_values(Reader *reader) {
    IrFunc *func = reader->func;
    IrValue nothing = func->values.items[0];
    VECTOR_ALLOCATE(func->arena, func->values, bytes_get_count(&reader->in) + 1);
    VECTOR_ALLOCATE(func->arena, func->operands, bytes_get_count(&reader->in));
    func->operands.count = 0;
    func->values.items[0] = nothing;
    for (uint32_t index = 1; index < func->values.count; index++)
        get_value(reader, index);
}

static void get_block_list(Reader *reader, IrBlockList *blocks) {
    VECTOR_ALLOCATE(reader->func->arena, *blocks, bytes_get_count(&reader->in));
    for (uint32_t i = 0; i < blocks->count; i++)
        blocks->items[i].index = bytes_get_32(&reader->in);
}

static void get_blocks(Reader *reader) {
    IrFunc *func = reader->func;
    uint32_t value = 0;
    VECTOR_ALLOCATE(func->arena, func->blocks, bytes_get_count(&reader->in));
    for (uint32_t index = 0; index < func->blocks.count; index++) {
        IrBlock *block = &func->blocks.items[index];
        VECTOR_ALLOCATE(func->arena, block->values, bytes_get_count(&reader->in));
        for (uint32_t i = 0; i < block->values.count; i++) {
            value += get_offset(&reader->in);
            block->values.items[i].index = value;
            if (value < func->values.count)
                func->values.items[value].block.index = index;
        }
        get_block_list(reader, &block->predecessors);
        get_block_list(reader, &block->successors);
    }
}

static void get_variable(Reader *reader, IrVariable *variable) {
    variable->name = bytes_get_optional_string(&reader->in);
    variable->type = (IrType)bytes_get_below(&reader->in, IR_TYPE_COUNT);
    variable->flags = bytes_get_32(&reader->in);
    variable->size = bytes_get_number(&reader->in);
    variable->alignment = bytes_get_32(&reader->in);
    variable->span = get_span(reader);
}

static void get_switch(Reader *reader, IrSwitch *table) {
    table->has_default = bytes_get_below(&reader->in, 2);
    table->covers_enum = bytes_get_below(&reader->in, 2);
    VECTOR_ALLOCATE(reader->func->arena, table->cases, bytes_get_count(&reader->in));
    for (uint32_t i = 0; i < table->cases.count; i++) {
        table->cases.items[i].low = bytes_get_wide(&reader->in);
        table->cases.items[i].high = bytes_get_wide(&reader->in);
        table->cases.items[i].successor = bytes_get_32(&reader->in);
    }
}

IrFunc *ir_module_open(const IrModule *module, uint32_t symbol, Arena *arena) {
    Reader reader = {0};
    if (!ir_body_read(module, symbol, arena, &reader.body))
        return NULL;
    IrFunc *func = reader.func = ir_func_new(arena, module, symbol);
    reader.in = bytes_reader(reader.body.code, reader.body.code_size);
    reader.last_line = reader.body.line;
    func->span = get_span(&reader);
    VECTOR_ALLOCATE(arena, func->variables, bytes_get_count(&reader.in));
    for (uint32_t i = 0; i < func->variables.count; i++)
        get_variable(&reader, &func->variables.items[i]);
    VECTOR_ALLOCATE(arena, func->switches, bytes_get_count(&reader.in));
    for (uint32_t i = 0; i < func->switches.count; i++)
        get_switch(&reader, &func->switches.items[i]);
    get_values(&reader);
    get_blocks(&reader);
    return bytes_finished(&reader.in) ? func : NULL;
}
