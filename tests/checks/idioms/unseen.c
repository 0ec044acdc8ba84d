/* What the names and the calls of functions without a body say of them. */
#include <stdlib.h>
#include <unistd.h>

int script_error(void *state, const char *format, ...);
void log_error(const char *text);
void fatal(const char *text);
void verify_pointer(const void *pointer, const char *what);
void assert_that(int condition);
void prepare(void *pointer, const char *name);

int first_never_returns_afterwards(void *state, int *number) {
    if (!number)
        script_error(state, "no number");
    return *number;
}

int nor_does_the_second(void *state, int *number) {
    if (!number)
        script_error(state, "none");
    return *number + 1;
}

static void reject(void *state) {
    script_error(state, "invalid");
}

int nor_does_a_wrapper(void *state, int *number) {
    if (!number)
        reject(state);
    return *number;
}

int its_returned_result_is_still_followed(void *state, int size) {
    char *text = malloc(8);
    if (size < 0)
        return script_error(state, "negative"); // expect: memory-leak
    free(text);
    return 0;
}

int returns_after_logging(int *number) {
    if (!number) {
        log_error("no number");
        return -1;
    }
    return *number;
}

int forgets_to_return_after_logging(int *number) {
    if (!number)
        log_error("no number");
    return *number; // expect: null-dereference
}

int one_call_is_enough_for_a_plain_name(int *number) {
    if (!number)
        fatal("no number");
    return *number;
}

int *verifies_the_block(void) {
    int *number = malloc(sizeof *number);
    verify_pointer(number, "a number");
    *number = 0;
    return number;
}

int *asserts_the_block(void) {
    int *number = malloc(sizeof *number);
    assert_that(number != NULL);
    *number = 0;
    return number;
}

int *only_passes_the_block(void) {
    int *number = malloc(sizeof *number);
    prepare(number, "a number");
    *number = 0; // expect: unchecked-null-result
    return number;
}

struct request {
    char *text;
};

void a_pipe_takes_the_request(int pipe_end) {
    struct request request = {malloc(8)};
    write(pipe_end, &request, sizeof request);
}

__attribute__((naked)) int returns_from_assembly(void) {
    __asm__("ret");
}
