/* Tests that people write for clarity or safety, knowing how they come out. */
#include <stdlib.h>

struct node { struct node *next; int value; };

void act(int);
int fetch(void);
char *acquire(void);
void release(char *);

void last_case_spelled_out(int order) {
    if (order < 0)
        act(1);
    else if (order == 0)
        act(2);
    else if (order > 0)
        act(3);
}

void exhaustive_with_a_fatal_else(int side) {
    if (side != 1 && side != 2)
        return;
    if (side == 1)
        act(1);
    else if (side == 2)
        act(2);
    else
        abort();
}

void spelled_out_in_one_condition(int index, int count) {
    if (index < count || (index >= count && fetch()))
        act(0);
}

void after_a_search(const struct node *node) {
    for (; node != NULL; node = node->next)
        if (node->value)
            return;
    if (node == NULL)
        act(0);
}

void range_of_an_unsigned(unsigned index, unsigned count) {
    if (index < 0 || index >= count)
        return;
    act(0);
}

void guarded_cleanups(void) {
    char *first = acquire(), *second = NULL;
    if (!first)
        return;
    if (fetch() < 0)
        goto fail;
    second = acquire();
    release(second);
    release(first);
    return;
fail:
    if (second)
        release(second);
    if (first)
        release(first);
}

int first_of_a_series(void) {
    int error = 0, printed = 0;
    if (!error)
        error = fetch();
    if (!error)
        error = fetch();
    if (printed++)
        act(',');
    if (printed++)
        act(',');
    return error + printed;
}

void flag_and_break(void) {
    int done = 0;
    while (!done) {
        if (fetch()) {
            done = 1;
            break;
        }
    }
    act(done);
}

#define SORT_LIMIT 2000
#define PRINT_LIMIT 30

void right_for_any_two_limits(int count) {
    if (count > SORT_LIMIT) {
        act(0);
        if (count > PRINT_LIMIT)
            act(1);
    }
}

void sanity_check(int count) {
    if (count > 8)
        return;
    act(count);
    if (count > 16)
        abort();
}

#define MAX_SESSIONS 4
#define TRANSLATED(text) (text)

int session_of(unsigned char header) {
    unsigned char id = header & 3;
    if (id >= MAX_SESSIONS)
        return -1;
    return id;
}

int is_translated(const char *const *banners) {
    const char *banner = TRANSLATED(banners[0]);
    if (banner != banners[0])
        return 1;
    return 0;
}
