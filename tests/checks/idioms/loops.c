/* Loops over blocks, rows, rings and text. */
#include <stdlib.h>
#include <string.h>

void consume(const void *data);

static unsigned sum_blocks(const unsigned char *data, unsigned length) {
    unsigned sum = 0;
    for (; length > 12; length -= 12, data += 12)
        sum += data[8];
    return sum;
}

unsigned the_length_does_not_wrap(void) {
    unsigned char address[16] = {0};
    return sum_blocks(address, sizeof address);
}

static int sum_column(const short *top, int stride) {
    return top[0] + top[stride] + top[2 * stride];
}

int strides_down_a_column(const short *source) {
    short rows[8][64];
    memcpy(rows, source, sizeof rows);
    return sum_column(&rows[1][3], 64);
}

int fills_every_row(const int *source) {
    int rows[32][2];
    for (int row = 0; row < 32; row++) {
        rows[row][0] = source[row];
        rows[row][1] = -source[row];
    }
    return rows[4][0] + rows[9][1];
}

int fills_from_both_ends(const int *source) {
    int items[40];
    for (int n = 0; n < 40; n++)
        if (n == 0)
            items[0] = source[40];
        else
            items[40 - n] = source[n];
    return items[0] + items[1];
}

struct link {
    struct link *next, *previous;
};

void collect(struct link *ring);

void empties_a_ring(void) {
    struct link ring = {&ring, &ring};
    collect(&ring);
    while (ring.next != &ring) {
        struct link *node = ring.next;
        node->next->previous = node->previous;
        node->previous->next = node->next;
        free(node);
    }
}

const char *copies_a_word_after_a_prefix(const char *text) {
    char word[32];
    while (*text) {
        while (*text == ' ')
            text++;
        unsigned length = 0;
        while (*text != '"' && *text && length < sizeof word)
            word[length++] = *text++;
        word[length] = '\0'; // expect: out-of-bounds
        consume(word);
    }
    return text;
}

static const struct {
    int size, polynomial;
} polynomials[] = {{8, 0x1b}, {16, 0x87}};

int a_short_search_finds_nothing(int size) {
    int row = 0;
    for (; row < 2; row++)
        if (polynomials[row].size == size)
            break;
    return polynomials[row].polynomial; // expect: out-of-bounds
}

void waits_for_the_reset(volatile unsigned *control) {
    *control = 1;
    while (1)
        continue;
}

struct queue {
    struct link *first;
};

static void remove_node(struct queue *queue, struct link *node) {
    if (node->previous)
        node->previous->next = node->next;
    else if (node->next)
        queue->first = node->next;
    consume(queue);
    free(node);
}

void a_callee_unlinks_each_node(struct queue *queue) {
    for (struct link *node; (node = queue->first);)
        remove_node(queue, node);
}

void clears_all_rows_through_the_first(float (*sink)[2][64]) {
    float rows[2][64];
    memset(rows[0], 0, sizeof rows);
    memcpy(sink, rows, sizeof rows);
}

const char *keywords[] = {"if", "else", "while", "for", "do", "case", "goto", "break", "return", "switch", "enum",
                          "int", "char", "long", "short", "void", "union", "struct", ""};

int a_table_ends_at_its_mark(void) {
    int count = 0;
    for (; *keywords[count]; count++)
        if (count >= 40)
            return -1;
    return count;
}

static void set_pair(float *pair, float value) {
    pair[0] = pair[1] = value;
}

float fills_rows_in_a_callee(const float *values, int count) {
    float pairs[128][2];
    float sum = 0;
    for (int n = 0; n < count; n++)
        set_pair(pairs[n], values[n]);
    for (int n = 0; n < count; n++)
        sum += pairs[n][0];
    return sum;
}

float fills_only_the_first_row(const float *values, int count) {
    float pairs[128][2];
    for (int n = 0; n < count; n++)
        set_pair(pairs[0], values[n]);
    return pairs[1][0]; // expect: uninitialized-read
}
