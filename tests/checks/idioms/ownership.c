/* Who has a block after calls that the walk cannot see through. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct text { char *bytes; size_t length, capacity; };
struct frame { int width, height; struct frame *next; };
struct movie { struct frame *first; };

int fill(char *block);
int enlist(char *block);
int next_number(void);

int lent_on_the_way_to_success(int is_late) {
    char *block = calloc(8, 1);
    if (!block)
        return -1;
    fill(block);
    if (is_late)
        return -1; // expect: memory-leak
    free(block);
    return 0;
}

int given_away_after_a_loan(int is_shared) {
    char *block = calloc(8, 1);
    if (!block)
        return -1;
    fill(block);
    if (is_shared) {
        enlist(block);
        return 0;
    }
    free(block);
    return 0;
}

int taken_back_only_on_failure(void) {
    char *block = calloc(8, 1);
    if (!block)
        return -1;
    if (enlist(block) != 0) {
        free(block);
        return -1;
    }
    return 0;
}

int lent_to_a_call_whose_status_is_passed_on(int is_plain) {
    if (!is_plain) {
        char *block = calloc(8, 1);
        if (!block)
            return -1;
        int status = fill(block);
        if (status != 0)
            return status; // expect: memory-leak
        free(block);
        return 0;
    }
    return next_number();
}

static void link_frame(struct movie *movie, struct frame *frame) {
    frame->next = movie->first;
    movie->first = frame;
}

static void add_frame(struct movie *movie, struct frame *frame) {
    link_frame(movie, frame);
}

int left_before_it_is_linked(struct movie *movie, int width) {
    struct frame *frame = calloc(1, sizeof *frame);
    if (!frame)
        return -1;
    if (width > 4096)
        return -1; // expect: memory-leak
    add_frame(movie, frame);
    return 0;
}

static void text_add(struct text *text, char byte) {
    if (text->length == text->capacity) {
        text->capacity = 2 * text->capacity + 8;
        text->bytes = realloc(text->bytes, text->capacity);
        if (!text->bytes)
            abort();
    }
    text->bytes[text->length++] = byte;
}

static void text_clear(struct text *text) {
    if (text->capacity)
        free(text->bytes);
}

int an_empty_container_holds_nothing(void) {
    struct text text = {0};
    for (int byte; (byte = next_number()) > 0;)
        if (byte != ' ')
            text_add(&text, (char)byte);
    if (text.length == 0)
        return 0;
    text_clear(&text);
    return 1;
}

int a_new_stream_is_not_standard_input(const char *path) {
    FILE *stream = path ? fopen(path, "r") : stdin;
    if (!stream)
        return -1;
    next_number();
    if (stream != stdin)
        fclose(stream);
    return 0;
}

static struct frame *copy_frame(struct frame *frame) {
    if (!frame)
        return frame;
    struct frame *copy = malloc(sizeof *copy);
    if (!copy)
        abort();
    *copy = *frame;
    return copy;
}

int a_copy_is_not_its_original(struct frame *frame, int *width) {
    if (frame)
        *width = frame->width;
    free(copy_frame(frame));
    free(frame);
    return 0;
}

struct movie *current_movie(void);

static void drop_frame(struct movie *movie, struct frame *frame) {
    if (frame->width == 0)
        movie->first = frame->next;
    free(frame);
}

void each_head_is_another(void) {
    struct movie *movie = current_movie();
    while (movie->first)
        drop_frame(movie, movie->first);
}

/* Too many ways out for the summary to tell exactly when it allocates. */
static int load_text(struct text *text, const char *source) {
    const char *start = strstr(source, "BEGIN");
    if (!start)
        return -1;
    const char *end = strstr(source, "END");
    if (!end || end <= start)
        return -2;
    if (start[5] == ' ' && start[6] != '\r' && start[7] != '\n')
        return -3;
    if (start[8] == 'P' && (start[9] != ':' || start[10] > '9' || start[11] < '0'))
        return -4;
    if (next_number() == 5 || next_number() > 6 || next_number() < -7)
        return -5;
    if (start[12] == 'Q' && start[13] == 'R' && next_number() != 8)
        return 0;
    char *bytes = calloc((size_t)(end - start), 1);
    if (!bytes)
        return -6;
    if (next_number() == 9 || next_number() > 10) {
        free(bytes);
        return -7;
    }
    text->bytes = bytes;
    return 0;
}

int loaded_by_an_intricate_callee(const char *source, int is_late) {
    struct text text = {0};
    if (load_text(&text, source) != 0)
        return -1;
    if (is_late)
        return -1; // expect: memory-leak
    free(text.bytes);
    return 0;
}

static void text_reset(struct text *text) {
    free(text->bytes);
    memset(text, 0, sizeof *text);
}

void freed_before_a_destructor_that_wipes(struct text *text) {
    free(text->bytes);
    text_reset(text); // expect: double-free
}

void serve_until_the_end(void) {
    for (;;) {
        char *request = calloc(64, 1); // expect: memory-leak
        if (!request)
            exit(1);
        if (next_number() == 0)
            continue;
        free(request);
    }
}

void serve_and_remember_the_last(void) {
    char *last = NULL;
    for (;;) {
        char *request = calloc(64, 1);
        if (!request)
            exit(1);
        free(last);
        last = request;
    }
}

void rows_are_freed_by_a_like_loop(int last) {
    char **rows = calloc((size_t)last + 1, sizeof *rows);
    if (!rows)
        return;
    for (int n = 0; n < last + 1; n++)
        rows[n] = calloc(8, 1);
    for (int n = 0; n <= next_number(); n++)
        free(rows[n]);
    free(rows);
}

struct link { struct link *next; void *item; };

static struct link *prepend(struct link *list, void *item) {
    struct link *link = malloc(sizeof *link);
    if (link)
        *link = (struct link){list, item};
    return link;
}

int lost_when_the_list_cannot_take_it(struct link **list) {
    char *item = calloc(8, 1);
    if (!item)
        return -1;
    struct link *longer = prepend(*list, item);
    if (!longer)
        return -1; // expect: memory-leak
    *list = longer;
    return 0;
}

static void *resize_or_free(void *block, size_t size) {
    void *resized = realloc(block, size);
    if (!resized && size != 0)
        free(block);
    return resized;
}

void freed_by_the_failing_resize(struct text *text, size_t length) {
    char *bytes = resize_or_free(text->bytes, (length + 7) & ~(size_t)7);
    if (!bytes)
        free(text->bytes); // expect: double-free
    text->bytes = bytes;
}

static struct text *parse_text(const char *source) {
    struct text *text = calloc(1, sizeof *text);
    if (!text)
        return NULL;
    for (int n = 0; source[n]; n++) {
        if (source[n] == '\\' && source[n + 1] != 'n' && source[n + 1] != 't' && next_number() != 1)
            goto fail;
        if (source[n] == '"' && (source[n + 1] == ' ' || next_number() > 2 || next_number() < -2))
            goto fail;
        text->length++;
    }
    if (next_number() == 3 || (source[0] == '#' && source[1] != '!') || next_number() == 4)
        goto fail;
    return text;
fail:
    free(text);
    return NULL;
}

int made_by_a_constructor_that_cleans_up(const char *source) {
    struct text *text = parse_text(source);
    if (!text)
        return -1;
    return (int)text->length; // expect: memory-leak
}

static void push_or_crash(struct link **list, void *item) {
    struct link *link = malloc(sizeof *link);
    link->item = item; // expect: unchecked-null-result
    link->next = *list;
    *list = link;
}

void a_run_that_has_crashed_leaks_nothing(struct link **list) {
    char *item = calloc(8, 1);
    push_or_crash(list, item);
}

struct sealed {
    int seal;
};

static int destroy_sealed(struct sealed *sealed) {
    if (sealed->seal != 42)
        return -1;
    free(sealed);
    return 0;
}

void trusts_a_destructor_that_checks(int is_sealed) {
    struct sealed *sealed = malloc(sizeof *sealed);
    if (!sealed)
        return;
    sealed->seal = is_sealed ? 42 : 0;
    destroy_sealed(sealed);
}

static char *copy_if_quoted(char *name) {
    if (*name != '"')
        return name;
    char *copy = strdup(name + 1);
    if (!copy)
        abort();
    return copy;
}

int frees_what_is_not_the_original(char *given, char *usual) {
    char *name = given ? given : usual;
    char *plain = copy_if_quoted(name);
    int first = *plain;
    if (plain != name)
        free(plain);
    return first;
}
