/* The allocators of C and POSIX. */
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

int calloc_clears(void) {
    int *cells = calloc(4, sizeof *cells);
    if (!cells)
        return 0;
    int share = 100 / cells[2]; // expect: division-by-zero
    free(cells);
    return share;
}

int realloc_keeps_contents(void) {
    int *cells = malloc(sizeof *cells);
    if (!cells)
        return 0;
    cells[0] = 1;
    int *grown = realloc(cells, 2 * sizeof *cells);
    if (!grown) {
        free(cells);
        return 0;
    }
    int first = grown[0];
    free(grown);
    return first;
}

void reallocarray_frees_the_old_block(char *old) {
    char *grown = reallocarray(old, 8, 8);
    if (!grown)
        return;
    old[0] = 0; // expect: use-after-free
    free(grown);
}

void posix_memalign_gives_a_size(void) {
    void *block;
    if (posix_memalign(&block, 16, 32) != 0)
        return;
    memset(block, 0, 33); // expect: out-of-bounds
    free(block);
}

void strdup_has_room_for_the_terminator_only(void) {
    char *copy = strdup("abc");
    if (!copy)
        return;
    copy[3] = 0;
    copy[4] = 0; // expect: out-of-bounds
    free(copy);
}

int asprintf_allocates(int number) {
    char *text;
    if (asprintf(&text, "%d", number) < 0)
        return -1;
    free(text);
    return puts(text); // expect: use-after-free
}

size_t getline_reuses_its_buffer(FILE *file) {
    char *line = NULL;
    size_t capacity = 0, total = 0;
    while (getline(&line, &capacity, file) != -1)
        total += strlen(line);
    free(line);
    return total;
}

void realpath_allocates_only_without_a_buffer(const char *path) {
    char buffer[4096];
    if (realpath(path, buffer))
        puts(buffer);
    char *resolved = realpath(path, NULL);
    free(resolved);
    free(resolved); // expect: double-free
}

char munmap_ends_the_mapping(int fd) {
    char *bytes = mmap(NULL, 100, PROT_READ, MAP_PRIVATE, fd, 0);
    if (bytes == MAP_FAILED)
        return 0;
    munmap(bytes, 100);
    return bytes[0]; // expect: use-after-free
}
