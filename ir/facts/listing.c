/* Hangs memory versions and facts on the printer's lines as comments, and lays the blocks out as a graph. */
#include "ir/facts/listing.h"

#include "ir/facts/claims.h"
#include "ir/facts/describe.h"
#include "ir/ssa/memory_notes.h"

#include <inttypes.h>

typedef struct {
    const IrAnalysis *analysis;
    IrMemoryNotes *memory_notes;
    IrClaims claims;
    uint32_t *first_claim; /* By block. */
} Listing;

static void note_facts(const IrAnalysis *analysis, IrValueId id, GString *out) {
    const IrFunc *func = analysis->func;
    const IrValue *value = ir_value(func, id);
    IrRange range = ir_range_of(analysis->facts, id);
    bool is_plain = value->op == IR_LOCAL || value->op == IR_GLOBAL || value->op == IR_FIELD ||
                    value->op == IR_CONSTANT ||
                    (value->op == IR_ASSIGN && ir_value(func, ir_operand(func, id, 0))->op == IR_CONSTANT);
    const char *words = is_plain ? NULL : ir_describe_range(func, id, &range);
    if (words)
        g_string_append(ir_next_remark(out), words);
    const IrInduction *induction = ir_induction(analysis->facts, id);
    if (induction)
        g_string_append_printf(ir_next_remark(out), "induction variable, step %" PRId64, induction->step);
}

static void note_value(void *context, const IrPrinter *printer, IrValueId id, GString *out) {
    const Listing *listing = context;
    const IrAnalysis *analysis = listing->analysis;
    const IrValue *value = ir_value(analysis->func, id);
    if (analysis->stage < IR_STAGE_MEMORY)
        return;
    IrValueId leader = ir_leader_in(analysis->leaders, id);
    if (leader.index != id.index && !ir_op_has(value->op, IR_IS_COPY))
        ir_print_operand(printer, leader, g_string_append(out, "= "));
    ir_note_memory_access(listing->memory_notes, printer, id, out);
    if (analysis->facts && value->type != IR_VOID)
        note_facts(analysis, id, out);
}

static void note_loop(const IrAnalysis *analysis, const IrLoop *loop, GString *out) {
    g_string_append_printf(out, "%sloop of depth %u", loop->is_irreducible ? "irreducible " : "",
                           loop->depth);
    const IrLoopFacts *found = analysis->facts ? ir_loop_facts(analysis->facts, loop) : NULL;
    if (found && found->max_trips != IR_UNBOUNDED)
        g_string_append_printf(out, ", %s%" PRIu64 " trips", found->is_exact ? "" : "at most ",
                               found->max_trips);
    g_string_append_c(out, '\n');
}

static void note_claim(const IrFunc *func, const IrPrinter *printer, const IrClaim *claim, GString *out) {
    const char *words =
        claim->kind == IR_CLAIM_RANGE ? ir_describe_range(func, claim->value, &claim->range) : NULL;
    if (claim->kind == IR_CLAIM_DEAD_EDGE) {
        g_string_append_printf(out, "never goes to b%u",
                               ir_block(func, claim->block)->successors.items[claim->number].index);
    } else if (claim->kind == IR_CLAIM_RELATION && ir_value(func, claim->other)->op != IR_CONSTANT) {
        ir_print_operand(printer, claim->value, out);
        g_string_append_printf(out, " %s ", ir_comparison_sign(claim->comparison));
        ir_print_operand(printer, claim->other, out);
    } else if (words && ir_value(func, claim->value)->type != IR_BOOL &&
               ir_value(func, claim->value)->block.index != claim->block.index) {
        ir_print_operand(printer, claim->value, out);
        g_string_append_printf(out, ": %s", words);
    }
    g_string_append_c(out, '\n');
}

static void note_block(void *context, const IrPrinter *printer, IrBlockId block, GString *out) {
    const Listing *listing = context;
    const IrAnalysis *analysis = listing->analysis;
    if (!analysis->cfg)
        return;
    if (!ir_cfg_reaches(analysis->cfg, block) ||
        (analysis->facts && !ir_block_is_live(analysis->facts, block))) {
        g_string_append(out, "never runs");
        return;
    }
    const IrLoop *loop = ir_loop_headed_by(analysis->cfg, block);
    if (loop)
        note_loop(analysis, loop, out);
    if (listing->memory_notes)
        ir_note_memory_phis(listing->memory_notes, block, out);
    for (uint32_t i = listing->first_claim[block.index];
         i < listing->claims.count && listing->claims.items[i].block.index == block.index; i++)
        note_claim(analysis->func, printer, &listing->claims.items[i], out);
}

/* A line that ends with \l is set flush left. */
static void append_dot_string(GString *out, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GString) escaped = g_string_new(valid);
    g_string_replace(escaped, "\\", "\\\\", 0);
    g_string_replace(escaped, "\"", "\\\"", 0);
    g_string_replace(escaped, "&", "&amp;", 0);
    g_string_replace(escaped, "\n", "\\l", 0);
    g_string_append_printf(out, "\"%s\"", escaped->str);
}

static void draw_block(const IrAnalysis *analysis, const IrPrinter *printer, IrBlockId block, GString *out) {
    const IrFunc *func = analysis->func;
    g_autoptr(GString) text = g_string_new(NULL);
    ir_print_block(printer, block, text);
    g_string_append_printf(out, "    b%u [label=", block.index);
    append_dot_string(out, text->str);
    g_string_append(out, "];\n");
    static const char *const outcomes[] = {"true", "false"};
    bool is_branch = ir_value(func, ir_terminator(func, block))->op == IR_BRANCH;
    const IrBlockList *successors = &ir_block(func, block)->successors;
    for (uint32_t n = 0; n < successors->count; n++)
        g_string_append_printf(out, "    b%u -> b%u [label=\"%s\", style=%s];\n", block.index,
                               successors->items[n].index, is_branch ? outcomes[n > 0] : "",
                               !analysis->facts || ir_edge_is_live(analysis->facts, block, n) ? "solid"
                                                                                              : "dashed");
}

static void draw_function(const IrAnalysis *analysis, IrPrintOptions options, GString *out) {
    const IrFunc *func = analysis->func;
    const IrPrinter *printer = ir_printer_new(func, options);
    append_dot_string(g_string_append(out, "digraph "), func->module->symbols.items[func->symbol].name);
    g_string_append(out, " {\n    node [shape=box, fontname=monospace];\n");
    for (IrBlockId block = {0}; block.index < func->blocks.count; block.index++)
        draw_block(analysis, printer, block, out);
    g_string_append(out, "}\n");
}

void ir_list_function(const IrAnalysis *analysis, IrListingForm form, GString *out) {
    const IrFunc *func = analysis->func;
    Listing listing = {.analysis = analysis,
                       .first_claim = ARENA_ARRAY(func->arena, uint32_t, func->blocks.count)};
    if (analysis->memory)
        listing.memory_notes = ir_memory_notes_new(analysis->memory);
    if (analysis->facts)
        listing.claims = ir_list_claims(analysis->facts);
    for (uint32_t i = listing.claims.count; i-- > 0;)
        listing.first_claim[listing.claims.items[i].block.index] = i;
    IrPrintOptions options = {form != IR_LISTING_EXACT, form == IR_LISTING_EXACT, note_value, note_block,
                              &listing};
    if (form == IR_LISTING_DOT)
        draw_function(analysis, options, out);
    else
        ir_print_func(func, options, out);
}
