/* Writes that are dead on purpose, or only in this build. */
#include <assert.h>
#include <stddef.h>

#define LOG(...) ((void)0)
#define NEXT(cursor) (*(cursor)++)

struct node { struct node *next; int value; };

int g(int);
void release(void *);
int parse(int count, char **words);
struct node **append(struct node **tail, int value);

int defaults(int a, struct node *node) {
    int status = -1, copy = a, late;
    late = -1;
    node->value = -1;
    if (a > 0) {
        status = g(1);
        copy = late = g(2);
        node->value = 1;
    } else {
        status = copy = late = 3;
        node->value = 2;
    }
    return status + copy + late;
}

void reset_after_release(void *memory) {
    release(memory);
    memory = NULL;
}

void reset_after_closing(int handle) {
    g(handle);
    handle = -1;
}

int last_steps(const unsigned char *bytes, int count, char **words) {
    int offset = 0, first = bytes[offset];
    offset += 1;
    int second = bytes[offset];
    offset += 1;
    int third = *bytes++ + NEXT(bytes);
    count--;
    words++;
    return first + second + third;
}

void threaded(struct node **tail, int count, char **words) {
    count = parse(count, words);
    tail = append(tail, 1);
    tail = append(tail, 2);
}

void state_kept_up_to_date(int count) {
    int seen = 0;
    for (int i = 0; i < count; i++) {
        if (g(i) == 2) {
            seen = 1;
            break;
        }
        seen = g(seen);
    }
}

void used_by_other_builds(int a) {
    int logged = g(a), checked = g(a), optional = g(a);
    LOG("%d", logged);
    assert(checked == 0);
#ifdef FEATURE
    g(optional);
#endif
}

void ignored(int a) {
    int unused_result = g(a), result = g(a), marked __attribute__((unused)) = g(a);
    (void)result;
}

void seen_by_others(volatile int *port, int *first, const int *second, int a) {
    *port = a;
    *port = a + 1;
    *first = a;
    int seen = *second;
    *first = seen;
    g(0);
    *first = a + 2;
}

static void finish(struct node *node) {
    node->next = NULL;
}

void filled_in_for_a_callee(int a) {
    struct node node;
    node.value = a + 1;
    finish(&node);
}

void state_machine(struct node *machine) {
    switch (machine->value) {
    case 1:
        machine->value = 2;
        /* Falls through. */
    case 2:
        machine->value = 3;
    }
}
