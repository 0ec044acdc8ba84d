/* Loops that wait for an end that cannot come. */
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

struct node { struct node *next; int value; };

void act(int);

void no_step(int count) {
    int i = 0;
    while (i < count) // expect: infinite-loop
        act(i);
}

void wrong_counter(int rows, int columns) {
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; i++) // expect: infinite-loop
            act(j);
}

void wrong_way(int count) {
    for (int i = 0; i < count; i--) // expect: infinite-loop
        act(0);
}

void narrow_counter(void) {
    for (uint8_t i = 0; i < 256; i++) // expect: infinite-loop, constant-condition
        act(i);
}

void unsigned_countdown(size_t count) {
    for (size_t i = count; i >= 0; i--) // expect: infinite-loop, constant-condition
        act(0);
}

void steps_over_the_bound(void) {
    for (unsigned i = 0; i != 9; i += 2) // expect: infinite-loop, constant-condition
        act(0);
}

int cursor_not_advanced(const struct node *node) {
    int most = 0;
    while (node) // expect: infinite-loop
        most |= node->value;
    return most;
}

int text_not_advanced(const char *text) {
    int hash = 0;
    while (*text) // expect: infinite-loop
        hash ^= *text;
    return hash;
}

void source_not_advanced(char *target, const char *source) {
    while (*source) // expect: infinite-loop
        *target++ = *source;
}

void printed_for_ever(const char *text) {
    while (*text) // expect: infinite-loop
        putchar(*text);
}

void index_not_advanced(const char *text) {
    size_t i = 0;
    while (i < strlen(text)) // expect: infinite-loop
        putchar(text[i]);
}

int continue_skips_the_step(const struct node *node) {
    int bits = 0;
    while (node) {
        if (node->value < 0)
            continue; // expect: infinite-loop
        bits |= node->value;
        node = node->next;
    }
    return bits;
}

void stray_semicolon(int count) {
    while (count > 0); // expect: infinite-loop
        act(count--);
}

void result_not_kept(unsigned bits) {
    do {
        act((int)(bits >> 1));
    } while (bits); // expect: infinite-loop
}

void only_a_break_leads_out(int limit) {
    int tries = 0;
    while (1) {
        if (tries >= limit) // expect: infinite-loop
            break;
        act(tries);
    }
}
