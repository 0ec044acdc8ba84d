/* Collects the parts of a summary, and lays them out one after the other. */
#include "ir/flow/summary/summary.h"

#include <string.h>

SummaryIndex summary_add_node(SummaryBuilder *builder, SummaryNode node) {
    VECTOR_PUSH(builder->arena, builder->nodes, node);
    return (SummaryIndex)builder->nodes.count;
}

SummaryIndex summary_add_site(SummaryBuilder *builder, SummarySite site) {
    VECTOR_PUSH(builder->arena, builder->sites, site);
    return (SummaryIndex)builder->sites.count;
}

void summary_add_effect(SummaryBuilder *builder, SummaryEffect effect) {
    VECTOR_PUSH(builder->arena, builder->effects, effect);
}

uint16_t summary_add_text(SummaryBuilder *builder, const char *text) {
    if (!text || builder->text.count + strlen(text) >= UINT16_MAX)
        return 0;
    uint16_t offset = (uint16_t)(builder->text.count + 1);
    do
        VECTOR_PUSH(builder->arena, builder->text, *text);
    while (*text++);
    return offset;
}

static void append(GString *out, const void *items, size_t size) {
    if (size > 0)
        g_string_append_len(out, items, (gssize)size);
}

void summary_write(const SummaryBuilder *builder, GString *out) {
    Summary header = builder->header;
    header.node_count = builder->nodes.count;
    header.effect_count = builder->effects.count;
    header.site_count = builder->sites.count;
    header.text_size = builder->text.count;
    append(out, &header, sizeof header);
    append(out, builder->nodes.items, builder->nodes.count * sizeof(SummaryNode));
    append(out, builder->effects.items, builder->effects.count * sizeof(SummaryEffect));
    append(out, builder->sites.items, builder->sites.count * sizeof(SummarySite));
    append(out, builder->text.items, builder->text.count);
}
