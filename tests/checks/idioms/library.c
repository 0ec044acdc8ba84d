/* What the C library promises, and what programs build around it. */
#include <getopt.h>
#include <pthread.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

void process(FILE *stream);
void report(const char *text);
int compare(const void *left, const void *right);

void *tree;

void a_tree_keeps_its_key(void) {
    char *key = malloc(8);
    if (key)
        tsearch(key, &tree, compare);
}

fd_set served;

void a_set_keeps_its_descriptors(int listener) {
    int client = accept(listener, NULL, NULL);
    if (client >= 0)
        FD_SET(client, &served);
}

void a_local_set_does_not(int listener) {
    fd_set waiting;
    FD_ZERO(&waiting);
    int client = accept(listener, NULL, NULL);
    if (client >= 0)
        FD_SET(client, &waiting);
} // expect: resource-leak

static FILE *input;

void a_failed_open_is_not_the_standard_input(const char *path) {
    input = fopen(path, "r");
    if (input == stdin)
        clearerr(input);
}

void the_standard_input_comes_once(char **paths) {
    for (; *paths; paths++) {
        FILE *stream = strcmp(*paths, "-") == 0 ? stdin : fopen(*paths, "r");
        if (!stream)
            return;
        process(stream);
        fclose(stream);
    }
}

int reads_the_closed_standard_input(void) {
    fclose(stdin);
    return getc(stdin); // expect: invalid-handle
}

char has_just_found_the_character(const char *path) {
    while (strchr(path, '/')) {
        path = strchr(path, '/');
        if (*path == '/')
            path++;
    }
    return strchr(path, '\\') ? '\\' : *path;
}

void each_option_has_its_own_argument(int count, char **arguments, int *numbers) {
    for (int option; (option = getopt(count, arguments, "l::n:")) != -1;)
        switch (option) {
        case 'l':
            if (optarg)
                report(optarg);
            break;
        case 'n': *numbers = atoi(optarg); break;
        }
}

int signals_under_the_lock(pthread_mutex_t *lock, pthread_cond_t *ready) {
    pthread_mutex_lock(lock);
    if (pthread_cond_signal(ready) != 0)
        return -1;
    pthread_mutex_unlock(lock);
    return 0;
}

static volatile int is_locked;
static pthread_mutex_t guard;

static int leave(void) {
    if (!is_locked)
        return -1;
    is_locked = 0;
    return pthread_mutex_unlock(&guard);
}

int has_tried_to_unlock(void) {
    pthread_mutex_lock(&guard);
    is_locked = 1;
    if (leave() != 0)
        return -1;
    return 0;
}

static unsigned received;

int expects_a_count(int descriptor, char *header) {
    received = read(descriptor, header, 24);
    if (received == 0)
        return 0;
    return received != 24 ? -1 : 1;
}

void skips_a_line(FILE *stream) {
    char byte;
    while ((byte = fgetc(stream)) != '\n' && byte != EOF) // expect: lossy-conversion
        ;
}

void stores_a_character(FILE *stream, char *text) {
    *text = fgetc(stream);
}

int takes_a_flag_from_its_option(int count, char **arguments) {
    int is_verbose;
    const struct option options[] = {{"verbose", no_argument, &is_verbose, 1}, {0}};
    return getopt_long(count, arguments, "", options, NULL) == 0 ? is_verbose : 0;
}

void prints_a_copied_time(const struct tm *moment) {
    char copy[256];
    const char *text = asctime(moment);
    if (text)
        puts(strncpy(copy, text, 100));
}
