/* Moves between registers and slots, alone and in parallel. */
#include "ir/x86/writer.h"

static bool is_xmm(X86Operand operand) {
    return operand.kind == X86_REGISTER && operand.base >= X86_XMM0;
}

static void write_immediate(const X86Writer *writer, X86Operand to, int64_t number) {
    if (to.kind == X86_REGISTER && number >= 0 && number <= UINT32_MAX) {
        x86_write(writer, "mov", x86_immediate(number), x86_sized(to, 4));
    } else if (to.kind == X86_REGISTER || x86_fits_immediate(number)) {
        x86_write(writer, "movq", x86_immediate(number), x86_sized(to, 8));
    } else {
        x86_write(writer, "movl", x86_immediate((int32_t)number), to);
        x86_write(writer, "movl", x86_immediate(number >> 32), x86_displaced(to, 4));
    }
}

void x86_write_move(const X86Writer *writer, X86Operand to, X86Operand from) {
    if (x86_same_place(to, from))
        return;
    bool is_vector = to.size == X86_VECTOR_SIZE;
    const char *text = is_vector ? "movaps" : "movq";
    if (from.kind == X86_IMMEDIATE) {
        write_immediate(writer, to, from.number);
    } else if (to.kind == X86_MEMORY && from.kind == X86_MEMORY) {
        x86_write(writer, text, from, x86_register(X86_XMM14, X86_VECTOR_SIZE));
        x86_write(writer, text, x86_register(X86_XMM14, X86_VECTOR_SIZE), to);
    } else {
        x86_write(writer, text, is_xmm(from) ? from : x86_sized(from, 8), is_xmm(to) ? to : x86_sized(to, 8));
    }
}

/* A move, and how it hangs together with the others. */
typedef struct Link Link;
struct Link {
    X86Move *move;
    Link *overwriter; /* The move whose destination is this one's source. */
    uint32_t readers; /* The moves still to be made whose source is this one's destination. */
    bool is_done;
};

/* Registers and slots get different keys: a slot is aligned, and registers count from 1. */
static void *place_key(X86Operand place) {
    return GSIZE_TO_POINTER(place.kind == X86_REGISTER ? 2 * (gsize)place.base - 1 : (gsize)place.number);
}

static void link_moves(Link *links, X86Move *moves, uint32_t count) {
    g_autoptr(GHashTable) by_destination = g_hash_table_new(NULL, NULL);
    for (uint32_t n = 0; n < count; n++) {
        links[n] = (Link){.move = &moves[n], .is_done = x86_same_place(moves[n].to, moves[n].from)};
        if (!links[n].is_done)
            g_hash_table_insert(by_destination, place_key(moves[n].to), &links[n]);
    }
    for (uint32_t n = 0; n < count; n++) {
        if (moves[n].from.kind != X86_IMMEDIATE)
            links[n].overwriter = g_hash_table_lookup(by_destination, place_key(moves[n].from));
        if (links[n].overwriter)
            links[n].overwriter->readers++;
    }
}

/* Makes a move whose destination nothing needs any more, and then each move that this sets free. */
static void write_chain(const X86Writer *writer, Link *link) {
    while (link && !link->is_done && link->readers == 0) {
        x86_write_move(writer, link->move->to, link->move->from);
        link->is_done = true;
        link = link->overwriter;
        if (link)
            link->readers--;
    }
}

static void write_cycle(const X86Writer *writer, Link *link) {
    X86Operand spare = x86_register(X86_XMM15, link->move->to.size);
    Link *freed = link->overwriter;
    x86_write_move(writer, spare, link->move->from);
    link->move->from = spare;
    link->overwriter = NULL;
    freed->readers--;
    write_chain(writer, freed);
}

void x86_write_parallel_moves(const X86Writer *writer, X86Move *moves, uint32_t count) {
    if (count == 0)
        return;
    g_autofree Link *links = g_new(Link, count);
    link_moves(links, moves, count);
    for (uint32_t n = 0; n < count; n++)
        write_chain(writer, &links[n]);
    for (uint32_t n = 0; n < count; n++)
        if (!links[n].is_done && links[n].overwriter)
            write_cycle(writer, &links[n]);
}
