/* Aliases, forwarding and the effects of calls. */
#include "ir/ssa/forward.h"
#include "tests/unit/facts/probe.h"

TestSuite(memory, .fini = probe_finish);

#define DECLARATIONS \
    "field s.a offset 0 size 4 of 16\nfield s.b offset 4 size 4 of 16\nfield s.next offset 8 size 8 of 16\n" \
    "global @g size 4\nglobal @h size 4\n" \
    "function @unknown(ptr) -> void\nfunction @malloc(i64) -> ptr [malloc]\n" \
    "function @peek(p: ptr) -> i32 {\nentry:\n %p = parameter 0\n %v = load i32 %p\n %r = and %v, 7\n return %r\n}\n" \
    "function @poke(p: ptr) -> void {\nentry:\n %p = parameter 0\n store %p, i32 9\n return\n}\n" \
    "function @keep(p: ptr) -> void {\nentry:\n %p = parameter 0\n store @h, %p\n return\n}\n" \
    "function @stub(p: ptr) -> void [weak] {\nentry:\n return\n}\n" \
    "function @f(p: ptr, q: ptr, c: i32) -> void {\n var x: aggregate size 16\n" \
    "entry:\n %p = parameter 0\n %q = parameter 1\n %c = parameter 2\n %x = local x\n %t = ne %c, 0\n" \
    " %pa = field s.a, %p\n %pb = field s.b, %p\n"

static const IrAnalysis *analyse_body(const char *body) {
    g_autofree char *text = g_strconcat(DECLARATIONS, body, "\n return\n}", NULL);
    return probe_analyse(text);
}

/* Whether a load from `address` after `between` still gets what was stored there before. */
static bool survives(const char *before, const char *address, const char *between) {
    g_autofree char *body = g_strdup_printf("%s\n store %s, i32 5\n%s\n %%v = load i32 %s\n %%0 = hide %%v",
                                            before, address, between, address);
    analyse_body(body);
    return g_str_equal(probe_words(0), "5");
}

Test(memory, fields_of_one_base_are_apart) {
    cr_assert(survives("", "%pa", "store %pb, i32 1"));
    cr_assert_not(survives("", "%pb", "store %pa, i64 1"));
    cr_assert_not(survives("", "%pa", "%byte = index 1, %p, 3\n store %byte, i8 1"));
}

Test(memory, types_and_field_names_prove_nothing) {
    cr_assert_not(survives("", "%pa", "%qb = field s.b, %q\n store %qb, f32 1.0"));
    cr_assert_not(survives("", "@g", "store %p, i32 1"));
}

Test(memory, distinct_objects_are_apart) {
    cr_assert(survives("", "@g", "store @h, i32 1"));
    cr_assert(survives("%m = call @malloc, 4\n call @unknown, %m", "%m", "store %p, i32 1"));
    cr_assert(survives("%m = call @malloc, 4\n %n = call @malloc, 4", "%m", "store %n, i32 1"));
}

Test(memory, an_unknown_call_reaches_what_has_escaped) {
    cr_assert(survives("", "%x", "call @unknown, %p"));
    cr_assert_not(survives("store %q, %x", "%x", "call @unknown, null"));
    cr_assert_not(survives("%n = reinterpret i64 %x", "%x", "call @unknown, null"));
    cr_assert_not(survives("", "@g", "call @unknown, null"));
}

Test(memory, a_known_call_reaches_what_its_effects_say) {
    cr_assert(survives("", "%x", "%r = call @peek, %x\n call @unknown, null"));
    cr_assert(survives("", "@g", "call @poke, %x"));
    cr_assert_not(survives("", "%x", "call @poke, %x"));
    cr_assert_not(survives("call @keep, %x", "%x", "call @unknown, null"));
    cr_assert_not(survives("", "%x", "call @stub, %x"));
    analyse_body("%r = call @peek, %p\n %0 = hide %r");
    cr_assert_str_eq(probe_words(0), "0..7");
}

Test(memory, volatile_and_atomic_accesses_are_barriers) {
    cr_assert_not(survives("", "@g", "%w = load i32 @h [seqcst]"));
    analyse_body("%v = load i32 %p [volatile]\n %w = load i32 %p [volatile]\n %0 = hide %v\n %1 = hide %w");
    cr_assert_not(probes_are_equal(0, 1));
}

Test(memory, equal_loads_lead_to_equal_addresses) {
    analyse_body("%n1 = field s.next, %p\n %a = load ptr %n1\n %v = load i32 %a\n %0 = hide %v\n"
                 "%n2 = field s.next, %p\n %b = load ptr %n2\n %w = load i32 %b\n %1 = hide %w");
    cr_assert(probes_are_equal(0, 1));
}

Test(memory, stores_on_both_arms_become_a_phi) {
    analyse_body(
        "branch %t, one, two\none:\n store %pb, i32 1\n jump join\ntwo:\n store %pb, i32 2\n jump join\n"
        "join:\n %v = load i32 %pb\n %0 = hide %v");
    cr_assert_eq(probe_leader(0)->op, IR_PHI);
    cr_assert_str_eq(probe_words(0), "1..2");
}

Test(memory, a_value_that_one_path_lacks_is_not_forwarded) {
    analyse_body("branch %t, one, join\none:\n store %pb, i32 1\n jump join\njoin:\n %v = load i32 %pb\n %0 "
                 "= hide %v");
    cr_assert_eq(probe_leader(0)->op, IR_LOAD);
}

Test(memory, a_field_can_count_a_loop) {
    analyse_body(
        "zerobytes 16, %p\n jump head\n"
        "head:\n %i = load i32 %pb\n %more = slt %i, 10\n branch %more, body, done\n"
        "body:\n %0 = hide %i\n store %pa, %i\n %j = add %i, 1 [signed]\n store %pb, %j\n jump head\ndone:");
    cr_assert_str_eq(probe_words(0), "0..9");
}

Test(memory, one_base_is_another_address_in_the_next_iteration) {
    analyse_body("store %p, i32 5\n jump head\n"
                 "head:\n %at = phi %p, %next\n %v = load i32 %at\n %0 = hide %v\n store %at, i32 5\n"
                 " %next = index 4, %at, 1\n branch %t, head, done\ndone:");
    cr_assert_eq(probe_leader(0)->op, IR_LOAD);
}

Test(memory, the_likely_view_walks_past_an_unknown_call) {
    const IrAnalysis *analysis =
        analyse_body("store %pb, %c\n call @unknown, null\n %v = load i32 %pb\n %0 = hide %v");
    IrMemory *memory = analysis->memory;
    uint32_t version = ir_memory_version(memory, ir_memory_location(memory, probe_value(0)), probe_value(0));
    cr_assert_eq(memory->versions.items[version].kind, IR_VERSION_POSSIBLE);
    IrValueId stored = ir_stored_value(memory, ir_memory_likely_version(memory, version));
    cr_assert_eq(ir_value(analysis->func, stored)->op, IR_PARAMETER);
}
