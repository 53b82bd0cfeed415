#include "cache/cache.h"

#include <stdlib.h>

#include "base/fault.h"
#include "cache/code.h"
#include "cache/linkage.h"
#include "cache/transcript.h"

struct cache {
    store records;
    digest code; /* of the plugins and the encoders */
    linkage libraries;
    compressors zstd;
    pthread_mutex_t cost_lock;
    hashing_cost cost;
};

cache *cache_open(const cache_settings *settings, const pool *workers, rd_fault *fault) {
    cache *self = calloc(1, sizeof *self);
    if (self == NULL) {
        fault_out_of_memory(fault);
        return NULL;
    }
    if (!store_open(&self->records, settings, fault)) {
        free(self);
        return NULL;
    }
    int home = self->records.base.home;
    self->libraries =
        (linkage){.lock = PTHREAD_MUTEX_INITIALIZER, .home = home, .code = &self->code};
    compressors_init(&self->zstd);
    pthread_mutex_init(&self->cost_lock, NULL);
    if (!code_digest(&self->code, workers, home, fault)) {
        cache_close(self);
        return NULL;
    }
    return self;
}

void cache_close(cache *self) {
    if (self != NULL) {
        store_close(&self->records);
        pthread_mutex_destroy(&self->libraries.lock);
        compressors_free(&self->zstd);
        pthread_mutex_destroy(&self->cost_lock);
        free(self);
    }
}

void cache_add_cost(cache *self, hashing_cost cost) {
    pthread_mutex_lock(&self->cost_lock);
    self->cost.seconds += cost.seconds;
    self->cost.seconds_in_vain += cost.seconds_in_vain;
    self->cost.bytes_in_vain += cost.bytes_in_vain;
    pthread_mutex_unlock(&self->cost_lock);
}

bool cache_hashes_in_vain(cache *self) {
    pthread_mutex_lock(&self->cost_lock);
    hashing_cost cost = self->cost;
    pthread_mutex_unlock(&self->cost_lock);
    return cost.bytes_in_vain >= 256 * RD_MIB && cost.seconds_in_vain > cost.seconds / 2;
}

rd_fault cache_flush(cache *self) {
    return store_flush(&self->records);
}

static void hash_string(struct sha256_ctx *hash, const char *text) {
    sha256_update(hash, strlen(text) + 1, (const uint8_t *)text);
}

static void hash_list(struct sha256_ctx *hash, const char *list) {
    for (const char *item = list; *item != '\0'; item = request_list_next(item)) {
        hash_string(hash, item);
    }
    hash_string(hash, "");
}

static digest make_key(cache *self, const cached_job *wanted) {
    const job_request *request = wanted->work->request;
    const uint32_t numbers[] = {CACHE_FORMAT, request->task, request->flags, request->wanted};
    uint64_t libraries = linkage_fingerprint(&self->libraries, wanted->worker, request);
    struct sha256_ctx hash;
    sha256_init(&hash);
    hash_digest(&hash, &self->code);
    sha256_update(&hash, sizeof libraries, (const uint8_t *)&libraries);
    hash_digest(&hash, wanted->content);
    sha256_update(&hash, sizeof numbers, (const uint8_t *)numbers);
    sha256_update(&hash, sizeof request->limits.chosen, (const uint8_t *)request->limits.chosen);
    sha256_update(&hash, sizeof request->unread, (const uint8_t *)&request->unread);
    hash_string(&hash, request->name);
    hash_string(&hash, request->hint);
    hash_string(&hash, request->format);
    hash_list(&hash, request->only);
    hash_list(&hash, request->options);
    return digest_finish(&hash);
}

/* A job learns the name that a pattern has matched, and no other. */
static bool digest_match(const cached_job *wanted, const companion_match *match,
                         companion_ask *ask) {
    digest content;
    const input *bytes = &wanted->files->found[match->file - 1].bytes;
    if (!limits_allow_hashing(&wanted->work->request->limits, bytes->size) ||
        !memo_digest(wanted->memo, &content, bytes, wanted->work->cancelled)) {
        return false;
    }
    struct sha256_ctx hash;
    sha256_init(&hash);
    hash_string(&hash, ask->query.flags & RD_AS_PATTERN ? match->name : "");
    hash_digest(&hash, &content);
    ask->content = digest_finish(&hash);
    return true;
}

/* What this search finds now. False if that is there but cannot be hashed. */
static bool search(const cached_job *wanted, const companion_query *query, companion_match *match,
                   companion_ask *ask) {
    const job_files files = companions_files(wanted->files);
    *ask = (companion_ask){.query = *query, .is_found = files.open(files.context, query, match)};
    return ask->is_found ? digest_match(wanted, match, ask)
                         : wanted->files->open_fault.kind == RD_OK;
}

static bool asks_still_hold(const cached_job *wanted, rd_span asks) {
    companion_ask then;
    companion_ask now;
    companion_match match;
    while (asks_next(&asks, &then)) {
        if (!search(wanted, &then.query, &match, &now) || now.is_found != then.is_found ||
            !digest_equals(&now.content, &then.content)) {
            return false;
        }
    }
    return asks.size == 0;
}

static bool feed(void *work, rd_span records) {
    return job_take_batch(work, records.data, records.size);
}

/* Damage in the midst of a long frame is like a worker's death: the job starts again. */
static bool replay_frame(const cache *self, job *work, const buffer *held, const digest *id) {
    frames_read(self->records.base.home, (rd_span){held->data, held->size}, id, feed, work);
    bool is_over = work->answer->finished || work->answer->halted;
    if (!is_over) {
        job_rewind(work);
    }
    return is_over;
}

static bool replay_variant(cache *self, const cached_job *wanted, const digest *key, rd_span asks) {
    digest id = record_id(key, asks);
    buffer frame = {0};
    size_t found_before = wanted->files->count;
    bool is_hit = asks_still_hold(wanted, asks) && store_frame(&self->records, key, &id, &frame) &&
                  replay_frame(self, wanted->work, &frame, &id);
    buffer_free(&frame);
    if (!is_hit) {
        companions_keep(wanted->files, found_before);
    }
    return is_hit;
}

/* One key has a record for each set of companions that its input was met with. Most jobs ask for
 * none, and their record is found without a list. */
static bool replay(cache *self, const cached_job *wanted) {
    digest key = make_key(self, wanted);
    if (replay_variant(self, wanted, &key, (rd_span){(const uint8_t *)"", 0})) {
        return true;
    }
    buffer variants = {0};
    store_variants(&self->records, &key, &variants);
    bool is_hit = false;
    for (size_t at = 0; at < variants.size && !is_hit;) {
        uint32_t size = 0;
        memcpy(&size, variants.data + at, sizeof size);
        at += sizeof size;
        is_hit =
            size > 0 && replay_variant(self, wanted, &key, (rd_span){variants.data + at, size});
        at += size;
    }
    buffer_free(&variants);
    return is_hit;
}

/* Stands between a job and its files, to note what it asks for. */
typedef struct listener {
    const cached_job *wanted;
    job_files files;
    buffer asks;
    bool has_missed_one;
} listener;

static bool pass_read(void *context, uint32_t file, uint64_t offset, void *target, size_t size) {
    const listener *self = context;
    return self->files.read(self->files.context, file, offset, target, size);
}

static bool note_open(void *context, const companion_query *query, companion_match *match) {
    listener *self = context;
    companion_ask ask;
    bool is_noted = search(self->wanted, query, match, &ask) && asks_append(&self->asks, &ask);
    self->has_missed_one |= !is_noted;
    return ask.is_found;
}

/* If a file changed after it was hashed, the result may belong to neither of its versions. */
static bool has_any_changed(const companions *files) {
    bool has_changed = input_has_changed(files->subject);
    for (size_t i = 0; i < files->count; i++) {
        has_changed |= input_has_changed(&files->found[i].bytes);
    }
    return has_changed;
}

static bool record(cache *self, const cached_job *wanted) {
    listener heard = {.wanted = wanted, .files = wanted->work->files};
    job work = *wanted->work;
    transcript said = {.records = &self->records, .zstd = &self->zstd, .work = &work};
    const job_recorder recorder = transcript_recorder(&said);
    work.files = (job_files){&heard, pass_read, note_open};
    work.recorder = &recorder;
    bool is_system_well = lane_run_once(wanted->worker, &work);
    if (!work.answer->halted && !heard.has_missed_one && !has_any_changed(wanted->files)) {
        digest key = make_key(self, wanted);
        transcript_keep(&said, &key, &heard.asks);
    }
    transcript_free(&said);
    buffer_free(&heard.asks);
    return is_system_well;
}

typedef bool cache_step(cache *self, const cached_job *wanted);

/* A job with a song has two records: the first says that it needs players, and the key of the
 * second covers their libraries. So no other job has to know of those. */
static bool take_steps(cache *self, const cached_job *wanted, cache_step *step) {
    job work = *wanted->work;
    job_request request;
    cached_job attempt = *wanted;
    attempt.work = &work;
    return step(self, &attempt) && (!job_turn_to_players(&work, &request) || step(self, &attempt));
}

bool cache_replay(cache *self, const cached_job *wanted) {
    return take_steps(self, wanted, replay);
}

bool cache_record(cache *self, const cached_job *wanted) {
    return take_steps(self, wanted, record);
}
