#include "engine/agenda.h"

#include "base/thread.h"

typedef struct helper {
    pthread_t thread;
    agenda *work;
} helper;

struct agenda {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    scope *top;
    size_t busy; /* files in hand, any of which may add a scope */
    bool is_closed;

    agenda_shift *shift;
    void *context;
    size_t threads, threads_max;
    helper helpers[LANES_MAX];
};

static void *help(void *argument) {
    const helper *self = argument;
    agenda *work = self->work;
    work->shift(work, (size_t)(self - work->helpers), work->context);
    return NULL;
}

/* If the system has no more threads to give, those that run will do. */
static void start_helper(agenda *work) {
    helper *added = &work->helpers[work->threads];
    added->work = work;
    if (thread_start(&added->thread, help, added)) {
        work->threads++;
    } else {
        work->threads_max = work->threads;
    }
}

static void pop(agenda *work) {
    scope *done = work->top;
    work->top = done->below;
    scope_release(done);
}

bool agenda_take(agenda *work, scope **within, const entry **file) {
    pthread_mutex_lock(&work->lock);
    while (!work->is_closed && work->top == NULL && work->busy > 0) {
        pthread_cond_wait(&work->changed, &work->lock);
    }
    bool has_file = !work->is_closed && work->top != NULL;
    if (has_file) {
        const listing *files = &work->top->home.files;
        *within = scope_hold(work->top);
        *file = listing_at(files, work->top->next++);
        if (work->top->next == listing_count(files)) {
            pop(work);
        }
        work->busy++;
        if (work->top != NULL && work->busy == work->threads && work->threads < work->threads_max) {
            start_helper(work);
        }
    }
    pthread_mutex_unlock(&work->lock);
    return has_file;
}

void agenda_done(agenda *work, scope *within) {
    scope_release(within);
    pthread_mutex_lock(&work->lock);
    if (--work->busy == 0 && work->top == NULL) {
        pthread_cond_broadcast(&work->changed);
    }
    pthread_mutex_unlock(&work->lock);
}

void agenda_add(agenda *work, scope *more) {
    if (listing_count(&more->home.files) == 0) {
        scope_release(more);
        return;
    }
    pthread_mutex_lock(&work->lock);
    more->below = work->top;
    work->top = more;
    pthread_cond_broadcast(&work->changed);
    pthread_mutex_unlock(&work->lock);
}

void agenda_close(agenda *work) {
    pthread_mutex_lock(&work->lock);
    work->is_closed = true;
    pthread_cond_broadcast(&work->changed);
    pthread_mutex_unlock(&work->lock);
}

bool agenda_run(scope *first, size_t threads, agenda_shift *shift, void *context) {
    agenda work = {.lock = PTHREAD_MUTEX_INITIALIZER,
                   .changed = PTHREAD_COND_INITIALIZER,
                   .shift = shift,
                   .context = context,
                   .threads = 1,
                   .threads_max = threads};
    agenda_add(&work, first);
    shift(&work, 0, context);
    /* Nothing is handed out any more, so no thread is still to be started. */
    for (size_t i = 1; i < work.threads; i++) {
        pthread_join(work.helpers[i].thread, NULL);
    }
    bool is_whole = work.top == NULL;
    while (work.top != NULL) {
        pop(&work);
    }
    pthread_cond_destroy(&work.changed);
    pthread_mutex_destroy(&work.lock);
    return is_whole;
}
