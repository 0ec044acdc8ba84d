/* State that other code sets up or changes: locks, counts, flags, tables and the library's globals. */
#include <assert.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

struct session { int id; pthread_mutex_t reentrant, plain; };

void session_start(struct session *session, const pthread_mutexattr_t *recursive) {
    if (!recursive)
        abort();
    pthread_mutex_init(&session->reentrant, recursive);
    pthread_mutex_init(&session->plain, NULL);
}

static void touch(pthread_mutex_t *lock) {
    pthread_mutex_lock(lock);
    pthread_mutex_unlock(lock);
}

void locks_what_was_made_recursive_elsewhere(struct session *session) {
    pthread_mutex_lock(&session->reentrant);
    touch(&session->reentrant);
    pthread_mutex_unlock(&session->reentrant);
}

void locks_its_plain_neighbour_twice(struct session *session) {
    pthread_mutex_lock(&session->plain);
    touch(&session->plain); // expect: lock-misuse
}

void locks_or_unlocks_on_request(pthread_mutex_t *lock, int take) {
    if (take)
        pthread_mutex_lock(lock);
    else
        pthread_mutex_unlock(lock);
}

struct shared { int references, value; };

static long count_down(int *count) { return __atomic_sub_fetch(count, 1, __ATOMIC_SEQ_CST); }

static void drop(struct shared *shared) {
    int left = count_down(&shared->references);
    if (left > 0)
        return;
    free(shared);
}

int drops_one_of_two_references(struct shared *shared) {
    __atomic_add_fetch(&shared->references, 1, __ATOMIC_SEQ_CST);
    drop(shared);
    return shared->value;
}

struct list { int *items; int count, room; };

static void reserve(struct list *list, int room) {
    if (room <= list->room)
        return;
    list->items = realloc(list->items, room * sizeof *list->items);
    if (!list->items)
        abort();
    list->room = room;
}

void fills_what_cannot_fail_to_grow(struct list *list) {
    *list = (struct list){0};
    reserve(list, 4);
    list->items[0] = 1;
}

static volatile int last_error;

int passes_a_status_through_a_volatile(int (*handler)(void)) {
    last_error = handler ? 0 : 1;
    return last_error ? -1 : handler();
}

static const unsigned char axes[10] = {0, 1, 2, 255, 255, 255, 255, 255, 255, 255};
float position[3];

float indexes_by_an_entry_of_a_table(unsigned letter) {
    unsigned axis = axes[letter];
    return axis <= 9 ? position[axis] : 0;
}

int reads_options(int count, char **arguments) {
    int level = 0;
    for (int option; (option = getopt(count, arguments, "n:v::")) != -1;) {
        if (option == 'n')
            level = atoi(optarg);
        else if (optarg)
            puts(optarg);
    }
    return level;
}

static struct iovec part;
static struct msghdr message;

int receives_through_globals(int socket) {
    char buffer[16];
    part = (struct iovec){0};
    part.iov_base = buffer;
    part.iov_len = sizeof buffer;
    message.msg_iov = &part;
    message.msg_iovlen = 1;
    int first = recvmsg(socket, &message, 0) > 0 ? buffer[0] : 0;
    part.iov_base = NULL;
    return first;
}

struct session *find_session(int id);

static void fill(char *bytes, int count) {
    for (int n = 0; n < count; n++)
        bytes[n] = (char)getchar();
}

int is_surely_null_under_an_unknown_test(int id, int count) {
    int size = 0;
    fill((char *)&size, count);
    struct session *session = find_session(id);
    if (!session && size > 100)
        return session->id; // expect: null-dereference
    return 0;
}

struct machine { void (*fail)(const char *why), (*warn)(const char *why); };

static void give_up(const char *why) { exit(puts(why)); }
static void go_on(const char *why) { puts(why); }

void machine_start(struct machine *machine) {
    machine->fail = give_up;
    machine->warn = go_on;
}

int fails_through_a_handler(const struct machine *machine, const int *value) {
    if (!value)
        machine->fail("no value");
    return *value;
}

int only_warns_through_a_handler(const struct machine *machine, const int *value) {
    if (!value)
        machine->warn("no value");
    return *value; // expect: null-dereference
}

static struct session *session_around(const void *part) {
    struct session *session = (struct session *)((uintptr_t)part & ~(uintptr_t)4095);
    return (intptr_t)session <= 0 ? NULL : session;
}

int asserts_something_of_a_result(const void *part) {
    struct session *session = session_around(part);
    assert(session != (void *)8192);
    return session->id;
}

struct pool {
    int size;
    pthread_mutex_t mutex;
};

struct member {
    struct pool *pool;
};

struct pool *pool_of(struct member *member);

int unlocks_through_a_second_lookup(struct member *member, int is_quick) {
    struct pool *pool = pool_of(member);
    pthread_mutex_lock(&pool->mutex);
    if (!is_quick) {
        pthread_mutex_unlock(&pool_of(member)->mutex);
        return -1;
    }
    pthread_mutex_unlock(&pool->mutex);
    return 0;
}
