/* The main program of `verify --function`. It is not part of ssalint, which only carries its text: `cc`
 * compiles it, with the definition of `subject` appended, and links it with each build of the function.
 *
 * Usage: driver SEED MILLISECONDS INPUT...
 * Each input is a number that decides the arguments, and runs in a process of its own. It prints a record:
 * the arguments, what the function prints, its result, the memory afterwards, and how the process ended.
 * Addresses are printed by what they point to, so equal behaviour gives equal text in every build. */
#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef enum {
    OPAQUE,
    BOOLEAN,
    CHARACTER,
    SIGNED,
    UNSIGNED,
    FLOATING,
    POINTER,
    CALLBACK,
    ARRAY,
    RECORD
} Kind;

typedef struct Shape Shape;

typedef struct {
    const char *name;
    const Shape *shape;
    size_t bit_offset, bit_width; /* The width is 0 but for a bit-field. */
} Member;

struct Shape {
    Kind kind;
    size_t size;
    bool is_restricted;
    const Shape *element; /* Of a pointer or an array. */
    const Member *members;
    size_t count; /* Of members or elements. */
};

typedef struct {
    const Shape *result;
    const Member *parameters, *globals;
    size_t parameter_count, global_count;
} Subject;

#ifndef END_OF_RECORD
#define END_OF_RECORD "\n"
#endif

extern const Subject subject;
void ssalint_call(void **arguments, void *result);
void ssalint_list_globals(void **addresses);

enum { BUFFER_LIMIT = 64, DEPTH_LIMIT = 3, PRINTED_ELEMENTS = 64, BOUNDARY_INPUTS = 128, ALIGNMENT = 64 };

typedef struct {
    unsigned char *start;
    const Shape *element;
    size_t count;
    bool is_shareable, is_freed;
} Buffer;

/* Static, because the wrappers of free and realloc need it. */
static struct {
    uint64_t random;
    bool wants_boundaries;
    Buffer buffers[BUFFER_LIMIT];
    size_t buffer_count;
    void **globals;
} state;

/* SplitMix64. */
static uint64_t next_random(void) {
    uint64_t bits = state.random += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

static size_t below(size_t bound) {
    return next_random() % bound;
}

/* Small numbers are the likeliest, because lengths and indices must fit the buffers. */
static uint64_t choose_integer(size_t bits) {
    uint64_t sign = (uint64_t)1 << (bits - 1);
    const uint64_t boundaries[] = {0,    1,        2,        UINT64_MAX, UINT64_MAX - 1,
                                   sign, sign + 1, sign - 1, sign - 2,   bits};
    switch (state.wants_boundaries ? 0 : below(8)) {
    case 0: return boundaries[below(COUNT(boundaries))];
    case 1: return next_random();
    case 2: return ((uint64_t)1 << below(bits)) + below(3) - 1;
    case 3: return (uint64_t)below(2001) - 1000;
    case 4: return below(256);
    default: return below(17);
    }
}

static long double choose_floating(void) {
    const long double boundaries[] = {0,         -0.0, 1,       -1,      0.5,     INFINITY,
                                      -INFINITY, NAN,  FLT_MAX, FLT_MIN, DBL_MAX, DBL_TRUE_MIN};
    if (state.wants_boundaries || below(8) == 0)
        return boundaries[below(COUNT(boundaries))];
    long double numerator = (long double)(int64_t)choose_integer(64);
    return below(2) ? numerator : numerator / (long double)(1 + below(1000));
}

static void store_bits(unsigned char *bytes, size_t offset, size_t width, uint64_t bits) {
    for (size_t n = 0; n < width; n++, offset++)
        bytes[offset / 8] |= (unsigned char)((bits >> (n < 64 ? n : 63) & 1) << offset % 8);
}

static uint64_t load_bits(const unsigned char *bytes, size_t offset, size_t width, bool is_signed) {
    uint64_t bits = 0;
    for (size_t n = 0; n < (is_signed ? 64 : width); n++) {
        size_t position = offset + (n < width ? n : width - 1);
        bits |= (uint64_t)(bytes[position / 8] >> position % 8 & 1) << n;
    }
    return bits;
}

static void *allocate(size_t size) {
    void *bytes = NULL;
    if (posix_memalign(&bytes, ALIGNMENT, size > 0 ? size : 1) != 0)
        abort();
    return memset(bytes, 0, size);
}

static void fill_text(unsigned char *text, size_t size) {
    static const char *const alphabets[] = {"0123456789", "abcxyzABC", "0189 +-.eExX", "ab ,/:=\t\n\\\"%{}[]",
                                            "a\x80\xc3\xa9\xff"};
    const char *alphabet = alphabets[below(COUNT(alphabets))];
    for (size_t n = below(2) ? size - 1 : below(size); n-- > 0;)
        text[n] = (unsigned char)alphabet[below(strlen(alphabet))];
}

static void fill(unsigned char *bytes, const Shape *shape, int depth);

static void fill_elements(unsigned char *bytes, const Shape *element, size_t count, int depth) {
    if (element->kind == CHARACTER && count > 0)
        fill_text(bytes, count);
    for (size_t n = 0; element->kind != CHARACTER && n < count; n++)
        fill(bytes + n * element->size, element, depth);
}

/* Pointers sometimes share a buffer, which is what tests the alias analysis. */
static void *choose_pointer(const Shape *pointer, int depth) {
    static const size_t counts[] = {1, 2, 5, 17, 17, 17, 64, 257};
    const Shape *element = pointer->element;
    if (depth > DEPTH_LIMIT || state.buffer_count == BUFFER_LIMIT || below(depth == 0 ? 16 : 6) == 0)
        return NULL;
    const Buffer *other = &state.buffers[below(state.buffer_count + 1)];
    if (other->is_shareable && other->element == element && !pointer->is_restricted && below(3) == 0)
        return other->start + (below(2) ? 0 : below(other->count) * element->size);
    bool is_large = element->kind == RECORD || element->kind == ARRAY || element->kind == POINTER;
    size_t count = is_large && (depth > 0 || element->size > 256 || below(2))
                       ? 1
                       : counts[below(COUNT(counts) - (is_large ? 2 : 0))];
    Buffer *buffer = &state.buffers[state.buffer_count++];
    *buffer = (Buffer){allocate(count * element->size), element, count, false, false};
    fill_elements(buffer->start, element, count, depth + 1);
    buffer->is_shareable = !pointer->is_restricted;
    return buffer->start;
}

static long callback(void) {
    return 0;
}

static void fill_floating(unsigned char *bytes, size_t size) {
    long double number = choose_floating();
    if (size == sizeof(float))
        memcpy(bytes, &(float){(float)number}, size);
    else if (size == sizeof(double))
        memcpy(bytes, &(double){(double)number}, size);
    else
        memcpy(bytes, &number, 10);
}

/* The bytes are zero beforehand. */
static void fill(unsigned char *bytes, const Shape *shape, int depth) {
    switch (shape->kind) {
    case BOOLEAN: bytes[0] = (unsigned char)below(2); break;
    case FLOATING: fill_floating(bytes, shape->size); break;
    case POINTER: memcpy(bytes, (const void *)&(void *){choose_pointer(shape, depth)}, shape->size); break;
    case CALLBACK: memcpy(bytes, (const void *)&(long (*)(void)){callback}, shape->size); break;
    case ARRAY: fill_elements(bytes, shape->element, shape->count, depth); break;
    case RECORD:
        for (const Member *member = shape->members; member < shape->members + shape->count; member++) {
            if (member->bit_width > 0)
                store_bits(bytes, member->bit_offset, member->bit_width, next_random());
            else
                fill(bytes + member->bit_offset / 8, member->shape, depth);
        }
        break;
    case OPAQUE: break;
    default:
        for (size_t done = 0; done < shape->size; done += 8) {
            size_t bits = shape->size < 8 ? 8 * shape->size : 64;
            store_bits(bytes + done, 0, bits, choose_integer(bits));
        }
    }
}

static void print_value(const unsigned char *bytes, const Shape *shape, int depth);

static void print_text(const unsigned char *text, size_t size) {
    while (size > 0 && text[size - 1] == '\0')
        size--;
    putchar('"');
    for (size_t n = 0; n < size; n++)
        printf(text[n] >= ' ' && text[n] <= '~' && text[n] != '"' && text[n] != '\\' ? "%c" : "\\%03o",
               text[n]);
    putchar('"');
}

static void print_elements(const unsigned char *bytes, const Shape *element, size_t count, int depth) {
    if (element->kind == CHARACTER) {
        print_text(bytes, count);
        return;
    }
    bool is_summed = count > PRINTED_ELEMENTS && (element->kind == SIGNED || element->kind == UNSIGNED);
    putchar('{');
    for (size_t n = 0; n < (is_summed ? PRINTED_ELEMENTS : count); n++) {
        fputs(n > 0 ? ", " : "", stdout);
        print_value(bytes + n * element->size, element, depth);
    }
    uint64_t sum = 0;
    for (size_t n = 0; is_summed && n < count * element->size; n++)
        sum = (sum ^ bytes[n]) * 0x100000001b3;
    printf(is_summed ? ", ... checksum %llx}" : "}", (unsigned long long)sum);
}

static bool print_if_inside(const void *pointer, const void *start, size_t size, const char *name,
                            size_t number) {
    uintptr_t offset = (uintptr_t)pointer - (uintptr_t)start;
    if (offset > size)
        return false;
    printf(name ? "&%s" : "%s", name ? name : "");
    if (!name)
        printf("buffer%zu", number);
    if (offset > 0)
        printf("+%zu", (size_t)offset);
    return true;
}

/* A global's end is often another's start, so only a buffer's end counts as its own. */
static bool print_known_address(const void *pointer) {
    for (size_t n = 0; n < state.buffer_count; n++) {
        const Buffer *buffer = &state.buffers[n];
        if (print_if_inside(pointer, buffer->start, buffer->count * buffer->element->size, NULL, n + 1))
            return true;
    }
    for (size_t n = 0; n < subject.global_count; n++) {
        const Member *global = &subject.globals[n];
        if (global->shape->size > 0 &&
            print_if_inside(pointer, state.globals[n], global->shape->size - 1, global->name, 0))
            return true;
    }
    return false;
}

static void print_pointer(const unsigned char *pointer, const Shape *element, int depth) {
    if (!pointer) {
        fputs("NULL", stdout);
    } else if (print_known_address(pointer)) {
        return;
    } else if (!element || element->kind == OPAQUE || depth >= DEPTH_LIMIT) {
        fputs("&...", stdout);
    } else if (element->kind == CHARACTER) {
        print_text(pointer, strlen((const char *)pointer));
    } else {
        putchar('&');
        print_value(pointer, element, depth + 1);
    }
}

static long double load_floating(const unsigned char *bytes, size_t size) {
    union {
        float single;
        double twice;
        long double extended;
    } number = {.extended = 0};
    memcpy(&number, bytes, size);
    if (size == sizeof(float))
        return number.single;
    return size == sizeof(double) ? number.twice : number.extended;
}

/* C does not say which NaN an operation gives. */
static void print_floating(const unsigned char *bytes, size_t size) {
    long double value = load_floating(bytes, size);
    printf("%.21Lg", isnan(value) ? NAN : value);
}

static void print_integer(const unsigned char *bytes, size_t offset, size_t width, Kind kind) {
    bool is_signed = kind == SIGNED || kind == CHARACTER;
    if (width > 64)
        printf("0x%llx%016llx", (unsigned long long)load_bits(bytes, offset + 64, width - 64, false),
               (unsigned long long)load_bits(bytes, offset, 64, false));
    else
        printf(is_signed ? "%lld" : "%llu", (unsigned long long)load_bits(bytes, offset, width, is_signed));
}

static void print_record(const unsigned char *bytes, const Shape *shape, int depth) {
    putchar('{');
    for (const Member *member = shape->members; member < shape->members + shape->count; member++) {
        printf(member->name[0] ? "%s.%s = " : "%s%s", member > shape->members ? ", " : "", member->name);
        if (member->bit_width > 0)
            print_integer(bytes, member->bit_offset, member->bit_width, member->shape->kind);
        else
            print_value(bytes + member->bit_offset / 8, member->shape, depth);
    }
    putchar('}');
}

static void print_value(const unsigned char *bytes, const Shape *shape, int depth) {
    const unsigned char *pointer = NULL;
    switch (shape->kind) {
    case OPAQUE: fputs("nothing", stdout); break;
    case FLOATING: print_floating(bytes, shape->size); break;
    case ARRAY: print_elements(bytes, shape->element, shape->count, depth); break;
    case RECORD: print_record(bytes, shape, depth); break;
    case POINTER:
    case CALLBACK:
        memcpy((void *)&pointer, bytes, sizeof pointer);
        print_pointer(pointer, shape->element, depth);
        break;
    default: print_integer(bytes, 0, 8 * shape->size, shape->kind); break;
    }
}

static void print_members(const char *prefix, const Member *members, size_t count, void *const *values) {
    for (size_t n = 0; n < count; n++) {
        printf("%s%s = ", prefix, members[n].name);
        print_value(values[n], members[n].shape, 0);
        putchar('\n');
    }
}

static void print_buffers(const char *prefix) {
    for (const Buffer *buffer = state.buffers; buffer < state.buffers + state.buffer_count; buffer++) {
        printf("%sbuffer%d = %s", prefix, (int)(buffer - state.buffers) + 1, buffer->is_freed ? "freed" : "");
        if (!buffer->is_freed)
            print_elements(buffer->start, buffer->element, buffer->count, 0);
        putchar('\n');
    }
}

void __real_free(void *pointer);
void *__real_realloc(void *pointer, size_t size);
void __wrap_free(void *pointer);
void *__wrap_realloc(void *pointer, size_t size);

static Buffer *buffer_at(const void *pointer) {
    for (size_t n = 0; n < state.buffer_count; n++)
        if (state.buffers[n].start == pointer)
            return &state.buffers[n];
    return NULL;
}

/* A buffer's address must not come back. The sanitizer, which needs to see the release, holds it back itself.
 */
void __wrap_free(void *pointer) {
    Buffer *buffer = buffer_at(pointer);
    if (buffer)
        buffer->is_freed = true;
#ifndef SANITIZED
    if (buffer)
        return;
#endif
    __real_free(pointer);
}

void *__wrap_realloc(void *pointer, size_t size) {
    const Buffer *buffer = buffer_at(pointer);
    if (!buffer)
        return __real_realloc(pointer, size);
    size_t old_size = buffer->count * buffer->element->size;
    void *moved = memcpy(allocate(size), pointer, size < old_size ? size : old_size);
    __wrap_free(pointer);
    return moved;
}

static void limit_time(long milliseconds) {
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value = {milliseconds / 1000, milliseconds % 1000 * 1000}},
              NULL);
    alarm(milliseconds > 0 ? (unsigned)(milliseconds / 100) + 2 : 0);
}

static void run_input(long milliseconds) {
    void **arguments = (void **)allocate(subject.parameter_count * sizeof *arguments);
    void *result = allocate(subject.result->size);
    state.globals = (void **)allocate(subject.global_count * sizeof *state.globals);
    ssalint_list_globals(state.globals);
    for (size_t n = 0; n < subject.parameter_count; n++) {
        arguments[n] = allocate(subject.parameters[n].shape->size);
        fill(arguments[n], subject.parameters[n].shape, 0);
    }
    print_members("given ", subject.parameters, subject.parameter_count, arguments);
    print_buffers("given ");
    fflush(stdout);
    limit_time(milliseconds);
    ssalint_call(arguments, result);
    limit_time(0);
    print_members("\n", &(Member){"result", subject.result, 0, 0}, 1, &result);
    print_buffers("");
    print_members("", subject.globals, subject.global_count, state.globals);
    fflush(stdout);
    _exit(0);
}

/* The sanitizers abort, so that undefined behaviour never looks like a call of exit. */
const char *__asan_default_options(void);
const char *__ubsan_default_options(void);

const char *__asan_default_options(void) {
    return "abort_on_error=1:symbolize=0:detect_leaks=0:max_allocation_size_mb=256:handle_segv=0";
}

const char *__ubsan_default_options(void) {
    return "abort_on_error=1:symbolize=0";
}

int main(int argc, char **argv) {
    dup2(STDOUT_FILENO, STDERR_FILENO);
    for (int n = 3; n < argc; n++) {
        uint64_t input = strtoull(argv[n], NULL, 10);
        state.random = strtoull(argv[1], NULL, 10) << 32 ^ input;
        state.wants_boundaries = input < 2 * (uint64_t)BOUNDARY_INPUTS && input % 2 == 0;
        int status = 0;
        pid_t child = fork();
        if (child == 0)
            run_input(strtol(argv[2], NULL, 10));
        if (child < 0 || waitpid(child, &status, 0) < 0)
            return 1;
        printf("\nended by %s %d\n", WIFEXITED(status) ? "exit" : "signal",
               WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status));
        fputs(END_OF_RECORD, stdout);
        fflush(stdout);
    }
    _exit(0);
}
