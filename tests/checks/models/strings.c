/* The string functions of C and POSIX. */
#define _GNU_SOURCE
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

void strcat_adds_lengths(void) {
    char text[6] = "ab";
    strcat(text, "cde");
    strcat(text, "f"); // expect: out-of-bounds
}

void strncat_also_writes_a_terminator(void) {
    char fits[5] = "ab", short_by_one[4] = "ab";
    strncat(fits, "cdefg", 2);
    strncat(short_by_one, "cdefg", 2); // expect: out-of-bounds
}

void stpcpy_returns_the_end(void) {
    char text[4];
    char *end = stpcpy(text, "abc");
    end[0] = 0;
    end[1] = 0; // expect: out-of-bounds
}

size_t bounded_readers_need_no_terminator(const char *source) {
    char tag[4];
    memcpy(tag, source, sizeof tag);
    if (strncmp(tag, "RIFF", sizeof tag) == 0 || memchr(tag, ' ', sizeof tag))
        return 0;
    return strnlen(tag, sizeof tag);
}

int strchr_points_into_its_string(const char *source) {
    char *copy = strdup(source);
    if (!copy)
        return 0;
    char *colon = strchr(copy, ':');
    free(copy);
    return colon ? colon[1] : 0; // expect: use-after-free
}

char *strtok_writes(void) {
    char *text = "a b";
    return strtok(text, " "); // expect: write-to-constant
}

int strsep_walks_a_copy(const char *source) {
    char *copy = strdup(source), *rest = copy, *field;
    int last = 0;
    while ((field = strsep(&rest, ",")))
        last = field[0];
    free(copy);
    return last;
}

long strtol_sets_the_end(const char *text) {
    char *end;
    long number = strtol(text, &end, 10);
    return *end ? -1 : number;
}

int sscanf_sets_its_arguments(const char *text) {
    int number;
    char word[8];
    return sscanf(text, "%d %7s", &number, word) == 2 ? number ^ word[0] : 0;
}

int snprintf_measures_without_a_buffer(int number) {
    return snprintf(NULL, 0, "%d", number);
}

int isdigit_bounds_its_argument(int c) {
    static const int squares[10] = {0, 1, 4, 9, 16, 25, 36, 49, 64, 81};
    return (isdigit)(c) ? squares[c - '0'] : 0;
}

void wide_characters_are_counted(void) {
    wchar_t text[4];
    wmemset(text, L' ', 4);
    wmemset(text, L' ', 5); // expect: out-of-bounds
}
