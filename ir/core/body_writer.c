/* Encodes a function; body_reader.c is its mirror. IDs are kept, and most numbers are small differences. */
#include "ir/core/body.h"
#include "ir/core/bytes.h"

typedef struct {
    const IrFunc *func;
    GString *code;
    GString *tables[IR_BODY_TABLE_COUNT];
    /* From an index in the module to the position in the table. */
    GHashTable *positions[IR_BODY_TABLE_COUNT];
    uint32_t last_file, last_file_position;
    int64_t last_line;
} Writer;

static uint32_t position_in(Writer *writer, IrBodyTable table, uint32_t index) {
    void *known;
    if (g_hash_table_lookup_extended(writer->positions[table], GUINT_TO_POINTER(index), NULL, &known))
        return GPOINTER_TO_UINT(known);
    uint32_t position = g_hash_table_size(writer->positions[table]);
    g_hash_table_insert(writer->positions[table], GUINT_TO_POINTER(index), GUINT_TO_POINTER(position));
    bytes_put_number(writer->tables[table], index);
    return position;
}

static void put_span(Writer *writer, IrSpan span) {
    if (span.line == 0) {
        bytes_put_number(writer->code, 0);
        return;
    }
    if (span.file != writer->last_file) {
        writer->last_file = span.file;
        writer->last_file_position = position_in(writer, IR_BODY_FILES, span.file);
    }
    bytes_put_number(writer->code, writer->last_file_position + 1);
    if (writer->last_file_position == 0) {
        bytes_put_signed(writer->code, span.line - writer->last_line);
        writer->last_line = span.line;
    } else {
        bytes_put_signed(writer->code, span.line);
    }
    bytes_put_number(writer->code, span.column);
    bytes_put_signed(writer->code, (int64_t)span.end_line - span.line);
    bytes_put_number(writer->code, span.end_column);
}

static void put_immediate(Writer *writer, const IrValue *value) {
    IrBits immediate = value->immediate;
    switch (ir_op_info[value->op].immediate) {
    case IR_HAS_NOTHING: return;
    case IR_HAS_VARIABLE: immediate = (uint32_t)(immediate + 1); break;
    case IR_HAS_SYMBOL: immediate = position_in(writer, IR_BODY_SYMBOLS, (uint32_t)immediate); break;
    case IR_HAS_FIELD: immediate = position_in(writer, IR_BODY_FIELDS, (uint32_t)immediate); break;
    case IR_HAS_SIGNATURE: immediate = position_in(writer, IR_BODY_SIGNATURES, (uint32_t)immediate); break;
    default: break;
    }
    bytes_put_wide(writer->code, immediate);
}

static void put_value(Writer *writer, IrValueId id) {
    const IrValue *value = ir_value(writer->func, id);
    bytes_put_number(writer->code, value->op);
    bytes_put_number(writer->code, (uint64_t)value->operand_count * IR_TYPE_COUNT + value->type);
    bytes_put_number(writer->code, (uint64_t)value->flags << 1 | (value->name != NULL));
    if (value->name)
        bytes_put_string(writer->code, value->name);
    put_immediate(writer, value);
    put_span(writer, value->span);
    for (uint32_t n = 0; n < value->operand_count; n++)
        bytes_put_signed(writer->code, (int64_t)id.index - ir_operand(writer->func, id, n).index);
}

static void put_block_list(GString *code, const IrBlockList *blocks) {
    bytes_put_number(code, blocks->count);
    for (uint32_t i = 0; i < blocks->count; i++)
        bytes_put_number(code, blocks->items[i].index);
}

static void put_blocks(GString *code, const IrFunc *func) {
    int64_t last_value = 0;
    bytes_put_number(code, func->blocks.count);
    for (uint32_t index = 0; index < func->blocks.count; index++) {
        const IrBlock *block = &func->blocks.items[index];
        bytes_put_number(code, block->values.count);
        for (uint32_t i = 0; i < block->values.count; i++) {
            bytes_put_signed(code, block->values.items[i].index - last_value);
            last_value = block->values.items[i].index;
        }
        put_block_list(code, &block->predecessors);
        put_block_list(code, &block->successors);
    }
}

static void put_variable(Writer *writer, const IrVariable *variable) {
    bytes_put_string(writer->code, variable->name);
    bytes_put_number(writer->code, variable->type);
    bytes_put_number(writer->code, variable->flags);
    bytes_put_number(writer->code, variable->size);
    bytes_put_number(writer->code, variable->alignment);
    put_span(writer, variable->span);
}

static void put_switch(GString *code, const IrSwitch *table) {
    bytes_put_number(code, table->has_default);
    bytes_put_number(code, table->covers_enum);
    bytes_put_number(code, table->cases.count);
    for (uint32_t i = 0; i < table->cases.count; i++) {
        bytes_put_wide(code, table->cases.items[i].low);
        bytes_put_wide(code, table->cases.items[i].high);
        bytes_put_number(code, table->cases.items[i].successor);
    }
}

static void put_code(Writer *writer) {
    const IrFunc *func = writer->func;
    put_span(writer, func->span);
    bytes_put_number(writer->code, func->variables.count);
    for (uint32_t i = 0; i < func->variables.count; i++)
        put_variable(writer, &func->variables.items[i]);
    bytes_put_number(writer->code, func->switches.count);
    for (uint32_t i = 0; i < func->switches.count; i++)
        put_switch(writer->code, &func->switches.items[i]);
    bytes_put_number(writer->code, func->values.count - 1);
    uint32_t operand_count = 0;
    for (uint32_t index = 1; index < func->values.count; index++)
        operand_count += func->values.items[index].operand_count;
    bytes_put_number(writer->code, operand_count);
    for (uint32_t index = 1; index < func->values.count; index++)
        put_value(writer, (IrValueId){index});
    put_blocks(writer->code, func);
}

void ir_module_define(IrModule *module, const IrFunc *func) {
    Writer writer = {
        .func = func, .code = g_string_new(NULL), .last_file = func->span.file, .last_line = func->span.line};
    for (unsigned table = 0; table < IR_BODY_TABLE_COUNT; table++) {
        writer.tables[table] = g_string_new(NULL);
        writer.positions[table] = g_hash_table_new(NULL, NULL);
    }
    position_in(&writer, IR_BODY_FILES, func->span.file);
    put_code(&writer);

    g_autoptr(GString) body = g_string_new(NULL);
    for (unsigned table = 0; table < IR_BODY_TABLE_COUNT; table++) {
        bytes_put_number(body, g_hash_table_size(writer.positions[table]));
        g_string_append_len(body, writer.tables[table]->str, (gssize)writer.tables[table]->len);
        g_string_free(writer.tables[table], TRUE);
        g_hash_table_unref(writer.positions[table]);
    }
    bytes_put_number(body, func->span.line);
    bytes_put_block(body, writer.code->str, writer.code->len);
    g_string_free(writer.code, TRUE);

    IrSymbol *symbol = &module->symbols.items[func->symbol];
    symbol->body = arena_copy(module->arena, body->str, body->len);
    symbol->body_size = body->len;
}
