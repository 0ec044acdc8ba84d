/* Paths are split and merged at random, as a walk does, and compared with the points that take them. */
#include "ir/flow/terms/path.h"
#include "tests/unit/flow/world.h"

#include <criterion/criterion.h>

enum { WORLDS = 100, MOVES = 30 };

typedef struct {
    const Path *path;
    Formula taken;
} Route;

typedef void RouteCheck(World *world, Route route);

typedef struct {
    World *world;
    RouteCheck *check;
    VECTOR(Route) routes; /* They exclude each other. */
} Walk;

static Formula truth(World *world, bool value) {
    Term *term = value ? world->terms.yes : world->terms.no;
    return (Formula){term, world_evaluate(world, term)};
}

static Route take_route(Walk *walk) {
    Route *slot = &walk->routes.items[world_below(walk->world, walk->routes.count)];
    Route route = *slot;
    *slot = walk->routes.items[--walk->routes.count];
    return route;
}

static void add_route(Walk *walk, Route route) {
    walk->check(walk->world, route);
    VECTOR_PUSH(walk->world->terms.arena, walk->routes, route);
}

static void follow(Walk *walk, Route route, Formula condition) {
    World *world = walk->world;
    Route next = {path_extend(&world->terms, route.path, condition.term),
                  world_apply(world, IR_AND, route.taken, condition)};
    if (next.path)
        add_route(walk, next);
    else
        world_expect(world, world->terms.no, next.taken, NULL);
}

static void split(Walk *walk) {
    Route route = take_route(walk);
    Formula condition = world_pick(walk->world, &walk->world->conditions);
    follow(walk, route, condition);
    follow(walk, route, world_apply(walk->world, IR_NOT, condition, condition));
}

static void merge(Walk *walk) {
    World *world = walk->world;
    Route left = take_route(walk);
    Route right = take_route(walk);
    Term *gate;
    Route both = {path_merge(&world->terms, left.path, right.path, &gate),
                  world_apply(world, IR_OR, left.taken, right.taken)};
    world_expect(world, gate, left.taken, both.taken.values);
    world_expect(world, path_relative(&world->terms, left.path, both.path), left.taken, both.taken.values);
    add_route(walk, both);
}

static void check_routes(RouteCheck *check) {
    for (uint32_t seed = 0; seed < WORLDS; seed++) {
        g_autoptr(World) world = world_new(WORLD_SAMPLED, seed);
        Walk walk = {.world = world, .check = check};
        add_route(&walk, (Route){path_root(&world->terms), truth(world, true)});
        for (unsigned move = 0; move < MOVES && walk.routes.count > 0; move++)
            if (walk.routes.count > 1 && world_below(world, 5) < 2)
                merge(&walk);
            else
                split(&walk);
    }
}

static void check_literals(World *world, Route route) {
    Term *all = world->terms.yes;
    for (const Path *path = route.path; path; path = path->parent)
        all = term_and(&world->terms, all, path->literal);
    world_expect(world, all, route.taken, NULL);
}

Test(path, an_extension_is_the_conjunction_and_a_merge_the_disjunction) {
    check_routes(check_literals);
}

static void check_knowledge(World *world, Route route) {
    for (unsigned n = 0; n < 4; n++) {
        Formula condition = world_pick(world, &world->conditions);
        IrTruth known = path_knows(route.path, condition.term);
        if (known != IR_SOMETIMES)
            world_expect(world, truth(world, known == IR_ALWAYS).term, condition, route.taken.values);
        world_expect(world, path_simplify(&world->terms, route.path, condition.term), condition,
                     route.taken.values);
    }
}

Test(path, what_it_knows_is_true_on_it) {
    check_routes(check_knowledge);
}

static void check_cases(World *world, Route route) {
    Formula number = world_pick(world, &world->numbers);
    Cases cases;
    path_cases(&world->terms, route.path, number.term, &cases);
    Formula covered = truth(world, false);
    for (unsigned n = 0; n < cases.count; n++) {
        Formula guard = {cases.items[n].guard, world_evaluate(world, cases.items[n].guard)};
        world_expect(world, cases.items[n].leaf, number,
                     world_apply(world, IR_AND, route.taken, guard).values);
        covered = world_apply(world, IR_OR, covered, guard);
    }
    world_expect(world, world->terms.yes, covered, route.taken.values);
}

Test(path, the_cases_of_a_choice_cover_it) {
    check_routes(check_cases);
}

Test(path, the_arms_of_a_branch_merge_into_the_path_before_it) {
    Terms table;
    Terms *terms = &table;
    terms_init(terms, arena_new());
    Term *outer = term_unknown(terms, 1, 0, NULL);
    Term *inner = term_unknown(terms, 1, 0, NULL);
    Term *gate;
    const Path *before = path_extend(terms, path_root(terms), outer);
    const Path *then = path_extend(terms, before, inner);
    const Path *otherwise = path_extend(terms, before, term_not(terms, inner));

    cr_expect_eq(path_merge(terms, then, otherwise, &gate), before);
    cr_expect_eq(gate, inner);
    cr_expect_eq(path_knows(then, outer), IR_ALWAYS);
    cr_expect_null(path_extend(terms, otherwise, inner));
    arena_free(terms->arena);
}
