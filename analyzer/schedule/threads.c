/* Of the tasks that are ready, the one with the longest chain of work behind it goes first, so that no core
 * is left idle at the end. */
#include "analyzer/schedule/threads.h"

#include <pthread.h>

/* Only what is touched costs memory. The solver recurses on the depth of its formulas. */
enum { STACK_BYTES = 64 * 1024 * 1024 };

typedef struct {
    uint32_t awaited; /* Inputs that are not done. */
    uint64_t chain;   /* The bytes of code in it and in the longest line of tasks that wait for it. */
    VECTOR(uint32_t) dependents;
} TaskState;

typedef struct {
    const ThreadPlan *plan;
    TaskState *states;
    GMutex lock;
    GCond changed;
    GSequence *ready; /* Of TaskState. */
    uint32_t unfinished;
} Board;

static int compare_longest_first(const void *left, const void *right, void *unused G_GNUC_UNUSED) {
    uint64_t a = ((const TaskState *)left)->chain;
    uint64_t b = ((const TaskState *)right)->chain;
    return (a < b) - (a > b);
}

static void make_ready(Board *board, TaskState *state) {
    g_sequence_insert_sorted(board->ready, state, compare_longest_first, NULL);
    g_cond_signal(&board->changed);
}

static void prepare(Board *board, Arena *arena) {
    for (uint32_t index = board->unfinished; index-- > 0;) {
        const ProgramTask *task = program_task(board->plan->program, index);
        TaskState *state = &board->states[index];
        state->chain += task->module->symbols.items[task->symbol].body_size;
        state->awaited = task->inputs.count;
        for (uint32_t i = 0; i < task->inputs.count; i++) {
            TaskState *input = &board->states[task->inputs.items[i]];
            input->chain = MAX(input->chain, state->chain);
            VECTOR_PUSH(arena, input->dependents, index);
        }
        if (state->awaited == 0)
            make_ready(board, state);
    }
}

/* With the lock held. Returns IR_NO_INDEX once all tasks are done. */
static uint32_t take_task(Board *board) {
    while (board->unfinished > 0 && g_sequence_is_empty(board->ready))
        g_cond_wait(&board->changed, &board->lock);
    if (board->unfinished == 0)
        return IR_NO_INDEX;
    GSequenceIter *first = g_sequence_get_begin_iter(board->ready);
    const TaskState *state = g_sequence_get(first);
    g_sequence_remove(first);
    return (uint32_t)(state - board->states);
}

/* With the lock held. */
static void finish_task(Board *board, uint32_t task) {
    const TaskState *state = &board->states[task];
    for (uint32_t i = 0; i < state->dependents.count; i++)
        if (--board->states[state->dependents.items[i]].awaited == 0)
            make_ready(board, &board->states[state->dependents.items[i]]);
    if (--board->unfinished == 0)
        g_cond_broadcast(&board->changed);
}

static void *work(void *argument) {
    Board *board = argument;
    g_mutex_lock(&board->lock);
    for (uint32_t task; (task = take_task(board)) != IR_NO_INDEX;) {
        g_mutex_unlock(&board->lock);
        board->plan->run(board->plan->context, task);
        g_mutex_lock(&board->lock);
        finish_task(board, task);
    }
    g_mutex_unlock(&board->lock);
    return NULL;
}

/* The system may grant fewer threads than were asked for, or none. */
static void work_in_threads(Board *board, unsigned wanted) {
    g_autofree pthread_t *threads = g_new(pthread_t, wanted);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    unsigned started = 0;
    while (started < wanted && pthread_create(&threads[started], &attributes, work, board) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    if (started == 0)
        work(board);
    while (started > 0)
        pthread_join(threads[--started], NULL);
}

void threads_run(const ThreadPlan *plan) {
    Arena *arena = arena_new();
    uint32_t count = program_task_count(plan->program);
    Board board = {.plan = plan,
                   .states = ARENA_ARRAY(arena, TaskState, count),
                   .ready = g_sequence_new(NULL),
                   .unfinished = count};
    g_mutex_init(&board.lock);
    g_cond_init(&board.changed);
    prepare(&board, arena);
    work_in_threads(&board, MIN(plan->threads, count));
    g_cond_clear(&board.changed);
    g_mutex_clear(&board.lock);
    g_sequence_free(board.ready);
    arena_free(arena);
}
