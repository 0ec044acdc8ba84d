/* Null pointers and unset values that the program rules out in ways that one function does not show. */
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

struct patch { const char *old_name, *new_name; };
struct list { int *items; int count, capacity; };
struct parser { int has_token; struct patch *token; };
struct node { struct node *next; int mark; };

int fetch_token(struct parser *parser);
void note(const char *text);

size_t one_of_two_names_is_set(const struct patch *patch) {
    if (patch->old_name && patch->new_name)
        return 0;
    return strlen(patch->new_name ? patch->new_name : patch->old_name);
}

size_t the_only_name_may_be_missing(const struct patch *patch) {
    if (patch->old_name)
        note(patch->old_name);
    return strlen(patch->old_name); // expect: null-dereference
}

size_t another_test_may_tell(const struct patch *patch, const struct list *list) {
    if (patch->old_name)
        note(patch->old_name);
    return list->count ? strlen(patch->old_name) : 0;
}

#define PEEK(parser) ((parser)->has_token || fetch_token(parser) ? (parser)->token : NULL)

const char *a_macro_provides_for_all_its_users(struct parser *parser) {
    struct patch *token = PEEK(parser);
    return token->old_name;
}

static void *resize(void *block, size_t size) {
    block = block ? realloc(block, size) : malloc(size);
    if (!block)
        abort();
    return block;
}

int what_was_dereferenced_is_not_null(struct list *list) {
    if (list->count > 8)
        return 0;
    list = resize(list, 64);
    int count = list->count;
    free(list);
    return count;
}

int two_variables_are_compared(struct node *node, int moves) {
    struct node *moved = NULL;
    if (moves)
        return 0;
    node->mark = 1;
    return node == moved;
}

static struct node *node_at(struct node *nodes, int index, int count) {
    return index < count ? &nodes[index] : NULL;
}

int the_test_is_for_the_own_null(struct node *nodes, int count, int index) {
    struct node *found = NULL;
    struct node *node = node_at(nodes, index, count);
    if (node->mark)
        found = node;
    return found != NULL;
}

struct job { jmp_buf escape; const char *error; };
void run(struct job *job);

const char *set_before_the_jump_back(void) {
    struct job job;
    if (setjmp(job.escape))
        return job.error;
    run(&job);
    return NULL;
}

static int width_of(const char *text) {
    int width;
    if (text)
        width = (int)strlen(text);
    return width;
}

int no_caller_passes_null(void) {
    return width_of("left") + width_of("right");
}

static int height_of(const char *text) {
    int height;
    if (text)
        height = (int)strlen(text);
    return height; // expect: uninitialized-read
}

int one_caller_passes_null(void) {
    return height_of("top") + height_of(NULL);
}

struct slot { int kind; int **place; };

static void fill_slots(struct slot *slots, int *numbers) {
    for (int n = 0; slots[n].kind; n++)
        *slots[n].place = &numbers[slots[n].kind];
}

static void find_two(int *numbers, int **first, int **second) {
    struct slot slots[3];
    slots[0] = (struct slot){1, first};
    slots[1] = (struct slot){2, second};
    slots[2] = (struct slot){0, NULL};
    fill_slots(slots, numbers);
}

int set_through_a_table_of_places(int *numbers) {
    int *first, *second;
    find_two(numbers, &first, &second);
    return *first + *second;
}

struct buffer { char *bytes; size_t capacity; };

void an_empty_literal_holds_the_place(struct buffer *buffer, int is_used) {
    char *bytes = "";
    if (is_used)
        bytes = buffer->bytes;
    if (buffer->capacity)
        bytes[0] = 'x';
}
