/* Lists and tables whose shape the code knows better than an analyzer can. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/queue.h>

struct link { struct link *previous, *next; };

static void take_over(struct link *old, struct link *fresh) {
    fresh->previous = old->previous;
    fresh->previous->next = fresh;
    fresh->next = old->next;
}

int is_single(struct link *queue) {
    struct link copy;
    take_over(queue, &copy);
    int result = copy.next == copy.previous;
    copy.previous->next = queue;
    return result;
}

struct option { int kind; const char *name; };

static int count_options(const struct option *options) {
    int count = 0;
    while (options[count].kind != 0)
        count++;
    return count;
}

int option_count(const char *name) {
    struct option options[] = {{1, name}, {0, NULL}};
    return count_options(options);
}

#define OPCODE(instruction) ((instruction) & 0x7f)
static const unsigned char modes[85] = {1};

int mode_of(unsigned instruction) {
    return modes[OPCODE(instruction)];
}

int mode_of_bits(unsigned instruction) {
    return modes[instruction & 0x7f]; // expect: out-of-bounds
}

void flip_all(unsigned char state[4][4]) {
    unsigned char *cursor = state[0];
    for (int i = 0; i < 16; i++)
        cursor[i] ^= 1;
}

int next_line(char **line);

void print_two(void) {
    char *line;
    next_line(&line);
    puts(line);
    free(line);
    next_line(&line);
    puts(line);
    free(line);
    next_line(&line);
    puts(line);
    free(line);
}

struct cursor { int position; };

static void touch(struct cursor *cursor) {
    cursor->position = cursor->position;
}

int first_position(void) {
    struct cursor cursor;
    touch(&cursor);
    cursor.position = 0;
    return cursor.position;
}

struct waiter {
    int ticket;
    TAILQ_ENTRY(waiter) link;
};

TAILQ_HEAD(waiters, waiter);

int peeks_after_removing_the_first(struct waiters *waiters) {
    struct waiter *first = TAILQ_FIRST(waiters);
    TAILQ_REMOVE(waiters, first, link);
    free(first);
    first = TAILQ_FIRST(waiters);
    return first ? first->ticket : 0;
}

int peeks_without_removing_it(struct waiters *waiters) {
    free(TAILQ_FIRST(waiters));
    return TAILQ_FIRST(waiters)->ticket; // expect: use-after-free
}
