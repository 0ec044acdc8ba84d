/* What callees and unknown code change, restore and take. */
#include <stdlib.h>
#include <string.h>

struct allocator {
    int calls;
};

struct buffer {
    struct allocator *allocator;
    char *bytes;
    size_t size;
};

void note(const char *text);

static void reset(struct buffer *buffer) {
    struct allocator *allocator = buffer->allocator;
    memset(buffer, 0, sizeof *buffer);
    buffer->allocator = allocator;
}

int a_field_is_restored_after_clearing(struct buffer *buffer) {
    reset(buffer);
    return buffer->allocator->calls;
}

struct packet {
    char bytes[64];
    size_t length;
};

int prepare(char *bytes, size_t *length);

size_t two_members_are_filled_by_one_call(void) {
    struct packet packet;
    prepare(packet.bytes, &packet.length);
    return packet.length;
}

struct stream {
    char *next;
};

void inflate_some(struct stream *stream);

int expects_the_cursor_to_move(struct stream *stream, char *start, int *count) {
    stream->next = start;
    inflate_some(stream);
    if (stream->next == start)
        return 0;
    free(count);
    return *count; // expect: use-after-free
}

int read_sector(char *bytes);

int the_label_at_the_end_releases_it(int size) {
    int status = 0;
    char *sector = malloc(512);
    if (!sector)
        return -1;
    if (read_sector(sector) < 0) {
        status = -5;
        goto out;
    }
    if (size < 9)
        return -22; // expect: memory-leak
    note(sector);
out:
    free(sector);
    return status;
}

struct probes {
    char **items;
    int count;
};

void only_the_error_label_takes_it_back(struct probes *probes, int size) {
    char *probe = calloc(1, 8);
    probes->items[probes->count++] = probe;
    if (size < 3)
        goto fail;
    note("added");
    return;
fail:
    free(probe);
    probes->count--;
}

struct words {
    char **items;
    int count;
};

void split(struct words *words, const char *text);
int matches(const char *word);

int unknown_code_may_find_any_words(const char *text) {
    struct words words = {0};
    int is_found;
    split(&words, text);
    if (words.count > 2 && matches(text))
        is_found = 1;
    return is_found; // expect: uninitialized-read
}

struct options {
    const char *name;
};

void prints_a_name_that_goes_with_a_flag(const struct options *options, int prints_all, size_t *length) {
    if (options->name || prints_all)
        *length = strlen(options->name);
}

int is_offline;
int device_read(int *value);

static int receive(int *value) {
    if (is_offline)
        return 0;
    return device_read(value);
}

int only_another_mode_leaves_it_unset(void) {
    int value;
    return receive(&value) != 0 ? -1 : value;
}

#define EIGHT(name) name##0, name##1, name##2, name##3, name##4, name##5, name##6, name##7
#define MANY(name) EIGHT(name##0), EIGHT(name##1), EIGHT(name##2), EIGHT(name##3), EIGHT(name##4)

int MANY(first), MANY(second);
char *token;
void next_token(void);
void use_all(int count, ...);

char one_of_many_globals_is_set_anew(void) {
    token = NULL;
    use_all(80, MANY(first), MANY(second));
    token = NULL;
    next_token();
    return *token;
}
