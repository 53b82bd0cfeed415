#include "cli/progress.h"

#include <inttypes.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/thread.h"
#include "cli/terminal.h"

enum {
    BAR_WIDTH = 20,
    USUAL_COLUMNS = 80,
    FRAMES_PER_SECOND = 10,
    BYTES_PER_FILE = 16 * 1024 /* what opening a file and writing its results costs */
};

static double effort(amount work) {
    return (double)work.bytes + (double)work.files * BYTES_PER_FILE;
}

static void describe(const progress *self, char *text, size_t room) {
    static const char cells[] = "####################--------------------";
    double elapsed = clock_seconds() - self->start;
    double speed = elapsed > 0 ? (double)self->done.bytes / elapsed / 1e6 : 0;
    if (!self->is_surveyed || self->done.files == 0 || effort(self->done) > effort(self->total)) {
        snprintf(text, room, "[%s] %" PRIu64 " files  %.1f MB/s", cells + BAR_WIDTH,
                 self->done.files, speed);
        return;
    }
    double share = effort(self->done) / effort(self->total);
    long left = (long)(elapsed * (1 - share) / share);
    snprintf(text, room, "[%.*s] %" PRIu64 "/%" PRIu64 " files  %.1f MB/s  %ld:%02ld left",
             BAR_WIDTH, cells + BAR_WIDTH - (int)(share * BAR_WIDTH), self->done.files,
             self->total.files, speed, left / 60, left % 60);
}

/* The cursor goes back to the line's start, so that any other message writes over the bar. */
static void draw(progress *self) {
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    char text[RD_TEXT_MAX];
    describe(self, text, rd_min(window.ws_col > 0 ? window.ws_col : USUAL_COLUMNS, sizeof text));
    fprintf(stderr, "\r%s\033[K\r", text);
    fflush(stderr);
    self->is_drawn = true;
}

static void erase(progress *self) {
    if (self->is_drawn) {
        fputs("\033[K", stderr);
        fflush(stderr);
    }
    self->is_drawn = false;
}

static void *paint(void *context) {
    progress *self = context;
    pthread_mutex_lock(&self->lock);
    while (!self->is_stopping) {
        struct timespec until = clock_moment(clock_seconds() + 1.0 / FRAMES_PER_SECOND);
        if (pthread_cond_clockwait(&self->stopping, &self->lock, CLOCK_MONOTONIC, &until) != 0) {
            draw(self);
        }
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

static bool count_surveyed(void *context, json_t *line) {
    progress *self = context;
    pthread_mutex_lock(&self->lock);
    self->total.files++;
    self->total.bytes += json_count(line, "size");
    pthread_mutex_unlock(&self->lock);
    return true;
}

static void *survey(void *context) {
    progress *self = context;
    crew alone = {.size = 1};
    run_result result = run_files(&alone, &self->survey, &self->survey_control,
                                  (run_observer){count_surveyed, self});
    pthread_mutex_lock(&self->lock);
    self->is_surveyed = result.is_whole;
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

/* A list that comes through a pipe can be read only once. */
static bool can_survey(const run_settings *settings) {
    struct stat facts;
    return settings->files_from == NULL ||
           (strcmp(settings->files_from, STANDARD_INPUT_PATH) != 0 &&
            stat(settings->files_from, &facts) == 0 && S_ISREG(facts.st_mode));
}

void progress_start(progress *self, const arguments *given, bool is_wanted) {
    *self = (progress){.survey = given->run,
                       .start = clock_seconds(),
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .stopping = PTHREAD_COND_INITIALIZER};
    self->survey.purpose = RUN_SURVEY;
    self->is_on = is_wanted && thread_start(&self->painter, paint, self);
    self->has_surveyor =
        self->is_on && can_survey(&given->run) && thread_start(&self->surveyor, survey, self);
}

void progress_stop(progress *self) {
    if (self->has_surveyor) {
        atomic_store(&self->survey_control.cancelled, true);
        pthread_join(self->surveyor, NULL);
    }
    if (self->is_on) {
        progress_hide(self);
        self->is_stopping = true;
        pthread_cond_signal(&self->stopping);
        pthread_mutex_unlock(&self->lock);
        pthread_join(self->painter, NULL);
        erase(self);
    }
}

/* What an archive holds joins the total when it is opened. */
void progress_add(progress *self, const json_t *line) {
    if (self->is_on) {
        const json_t *contents = json_object_get(line, "contents");
        pthread_mutex_lock(&self->lock);
        self->done.files++;
        self->done.bytes += json_count(line, "size");
        self->total.files += json_count(contents, "files");
        self->total.bytes += json_count(contents, "size");
        if (self->done.files == 1) {
            draw(self);
        }
        pthread_mutex_unlock(&self->lock);
    }
}

void progress_hide(progress *self) {
    if (self->is_on) {
        pthread_mutex_lock(&self->lock);
        erase(self);
    }
}

void progress_show(progress *self) {
    if (self->is_on) {
        pthread_mutex_unlock(&self->lock);
    }
}
