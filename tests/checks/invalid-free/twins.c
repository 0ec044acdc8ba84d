/* Each defect is followed by its mended look-alike. */
#include <alloca.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

/* Pointer advanced past blanks. */
static char *skip_blanks(char *s) {
    while (*s == ' ' || *s == '\t')
        s++;
    return s;
}

int is_section_header(const char *raw) {
    char *line = strdup(raw);
    if (!line)
        return -1;
    line[strcspn(line, ";")] = '\0';
    char *start = skip_blanks(line);
    int header = *start == '[' && strchr(start, ']') != NULL;
    free(start); // expect: invalid-free
    return header;
}

int is_section_header_mended(const char *raw) {
    char *line = strdup(raw);
    if (!line)
        return -1;
    line[strcspn(line, ";")] = '\0';
    char *start = skip_blanks(line);
    int header = *start == '[' && strchr(start, ']') != NULL;
    free(line);
    return header;
}

/* Prefixed string given to free. */
struct str_header { size_t len; };

static char *str_new(const char *init) {
    size_t len = strlen(init);
    struct str_header *h = malloc(sizeof *h + len + 1);
    if (!h)
        return NULL;
    h->len = len;
    return memcpy(h + 1, init, len + 1);
}

static struct str_header *str_header(char *s) { return (struct str_header *)s - 1; }
void str_free(char *s) { free(str_header(s)); }

int ends_with_slash(const char *path) {
    char *s = str_new(path);
    if (!s)
        return -1;
    size_t len = str_header(s)->len;
    int slash = len > 0 && s[len - 1] == '/';
    free(s); // expect: invalid-free
    return slash;
}

int ends_with_slash_mended(const char *path) {
    char *s = str_new(path);
    if (!s)
        return -1;
    size_t len = str_header(s)->len;
    int slash = len > 0 && s[len - 1] == '/';
    str_free(s);
    return slash;
}

/* Small buffer on stack. */
int write_line(int fd, const char *text) {
    char local[64];
    size_t len = strlen(text);
    char *line = len < sizeof local ? local : malloc(len + 1);
    if (!line)
        return -1;
    memcpy(line, text, len);
    line[len] = '\n';
    ssize_t n = write(fd, line, len + 1);
    free(line); // expect: invalid-free
    return n < 0 ? -1 : 0;
}

int write_line_mended(int fd, const char *text) {
    char local[64];
    size_t len = strlen(text);
    char *line = len < sizeof local ? local : malloc(len + 1);
    if (!line)
        return -1;
    memcpy(line, text, len);
    line[len] = '\n';
    ssize_t n = write(fd, line, len + 1);
    if (line != local)
        free(line);
    return n < 0 ? -1 : 0;
}

/* Alloca block to sink. */
static void sink(int *block) {
    printf("%d\n", block[0]);
    free(block);
}

void stack_block(void) {
    int *block = alloca(4 * sizeof(int));
    block[0] = 1;
    sink(block); // expect: invalid-free
}

void stack_block_mended(void) {
    int *block = malloc(4 * sizeof(int));
    if (!block)
        return;
    block[0] = 1;
    sink(block);
}

/* Environment value owned. */
void print_editor(void) {
    char *editor = getenv("EDITOR");
    if (!editor)
        return;
    printf("editor: %s\n", editor);
    free(editor); // expect: invalid-free
}

void print_editor_mended(void) {
    char *editor = getenv("EDITOR");
    if (!editor)
        return;
    printf("editor: %s\n", editor);
}

/* Pipe stream given to fclose. */
int first_byte_of(const char *command) {
    FILE *out = popen(command, "r");
    if (!out)
        return -1;
    int c = fgetc(out);
    fclose(out); // expect: invalid-free
    return c;
}

int first_byte_of_mended(const char *command) {
    FILE *out = popen(command, "r");
    if (!out)
        return -1;
    int c = fgetc(out);
    pclose(out);
    return c;
}

/* Static array of longs. */
void release_table(void) {
    static long table[16];
    long *p = table;
    free(p); // expect: invalid-free
}

void release_table_mended(void) {
    long *table = calloc(16, sizeof(long));
    long *p = table;
    free(p);
}

/* Strsep moves the owner. */
void print_first_field(const char *record) {
    char *copy = strdup(record);
    if (!copy)
        return;
    char *rest = copy;
    char *comma = strchr(rest, ',');
    if (comma) {
        *comma = '\0';
        puts(rest);
        rest = comma + 1;
    }
    puts(rest);
    free(rest); // expect: invalid-free
}

void print_first_field_mended(const char *record) {
    char *copy = strdup(record);
    if (!copy)
        return;
    char *rest = copy;
    char *comma = strchr(rest, ',');
    if (comma) {
        *comma = '\0';
        puts(rest);
        rest = comma + 1;
    }
    puts(rest);
    free(copy);
}

/* Wide cursor after search. */
int has_marker(void) {
    wchar_t *text = wcsdup(L"find the S here");
    if (!text)
        return 0;
    wchar_t *p = text;
    while (*p && *p != L'S')
        p++;
    int found = *p != 0;
    free(p); // expect: invalid-free
    return found;
}

int has_marker_mended(void) {
    wchar_t *text = wcsdup(L"find the S here");
    if (!text)
        return 0;
    wchar_t *p = text;
    while (*p && *p != L'S')
        p++;
    int found = *p != 0;
    free(text);
    return found;
}
