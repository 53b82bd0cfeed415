/* The state of one job, which the parts of the runtime share. */
#ifndef HOST_RUNTIME_CONTEXT_H
#define HOST_RUNTIME_CONTEXT_H

#include "base/charset.h"
#include "base/fault.h"
#include "base/name_set.h"
#include "encode/facts.h"
#include "encode/png.h"
#include "encode/tiled.h"
#include "encode/wav.h"
#include "runtime/member_names.h"
#include "runtime/runtime.h"
#include "runtime/scan.h"
#include "runtime/unwrapped.h"

struct runtime {
    const registry *plugins;
    const song_players *players; /* may be NULL */
    uint32_t cpu;
    charsets charsets;
    buffer text; /* scratch for converted text */
    png_encoder *png;
    wav_encoder wav;
    unwrapped_store unwrapped;
    scanner scan;
    size_t scanned_carvers; /* the first so many are in it */
};

typedef struct source {
    rd_source public; /* first, so that the plugin's pointer leads here */
    struct source *next;
    uint32_t file;
    uint8_t *storage;
    size_t capacity;
    bool is_fixed;  /* all of it is in its window, for good */
    uint64_t jumps; /* refills that did not follow on from the window */
    char name[];
} source;

typedef struct arena {
    struct arena_block *last;
    uint64_t used, bound;
} arena;

/* Which artifacts are passed on. */
typedef enum sink_mode {
    SINK_CLOSED,
    SINK_ENTRIES, /* members, as an archive's entries */
    SINK_MEMBERS,
    SINK_IMAGE,  /* the plain image of a whole game */
    SINK_FRAMES, /* joined, as animations */
    SINK_ALL
} sink_mode;

typedef struct open_artifact {
    uint32_t kind; /* 0 if none is open */
    bool is_muted;
    uint64_t size;       /* as the plugin wrote it */
    uint64_t final_size; /* of a picture */
    uint32_t colors;     /* of an indexed picture */
    uint32_t frame_size; /* of a sound */
    tiled_encoder map;
    char name[RD_TEXT_MAX]; /* of a member */
} open_artifact;

typedef struct open_song {
    void *opened; /* the player's; NULL if none is open */
    buffer bytes;
} open_song;

typedef struct open_film {
    name_set folders;         /* all that have begun */
    char folder[RD_TEXT_MAX]; /* of the last frame */
    bool is_open;             /* its animation has not been given up */
    rd_picture whole;         /* as the APNG has it */
    rd_palette palette;       /* this and the rest are of the open frame */
    uint32_t pixels;
    uint32_t channel; /* of the next byte, if its pixels are RGB */
} open_film;

typedef struct job_context {
    rd_job job; /* first, so that the plugin's pointer leads here */
    runtime *runtime;
    const job_request *request;
    const job_port *port;
    record_writer out;
    rd_fault damage; /* the first that was noted */
    rd_fault halt;

    source *sources;
    uint32_t companions_found, companions_asked, missing_count;
    uint64_t companion_size; /* of all that were found */
    arena arena;
    rd_value options[RD_OPTIONS_MAX];

    sink_mode mode;
    open_artifact artifact;
    open_film film;
    bool left_unfinished;
    uint64_t pixels;
    fact_store facts;
    member_names names;
    uint32_t member_count;
    uint64_t extent; /* 0 if the format has not said where it ends */

    open_song song;
    uint64_t seconds_played;
    bool needs_players;
} job_context;

static inline job_context *context_of(rd_job *job) {
    return (job_context *)job;
}

static inline uint64_t context_limit(const job_context *context, limit_id id) {
    const job_request *request = context->request;
    return limit_value(&request->limits, id, request->size + context->companion_size);
}

/* Stops the job for the cause that was just put in context->halt. Always false. */
static inline bool context_halt(job_context *context) {
    context->job.halted = true;
    context->job.read_budget = 0;
    return false;
}

static inline bool context_pass_limit(job_context *context, limit_id id) {
    limit_fault(&context->halt, id, context_limit(context, id));
    return context_halt(context);
}

/* The plugin has broken a rule of the ABI. */
static inline bool context_misuse(job_context *context, const char *what) {
    fault_set(&context->halt, RD_CRASH, "the decoder %s", what);
    return context_halt(context);
}

static inline bool context_out_of_memory(job_context *context) {
    fault_out_of_memory(&context->halt);
    return context_halt(context);
}

/* Says whose code runs next, in case it crashes. */
static inline void context_enter(const job_context *context, const char *format_id) {
    size_t length = strnlen(format_id, RD_ID_MAX - 1);
    memcpy(context->port->running, format_id, length);
    context->port->running[length] = '\0';
}

/* runtime.c */
void context_note_damage(job_context *context, const rd_fault *fault);

/* sources.c: NULL if memory ran out. The second takes the bytes. */
rd_source *sources_add(job_context *context, uint32_t file, uint64_t size, const char *name);
rd_source *sources_add_bytes(job_context *context, buffer *bytes, const char *name);
void sources_free(job_context *context);
bool host_refill(rd_job *job, rd_source *public, uint64_t offset, size_t size);
void host_overspend(rd_job *job);

/* companions.c */
rd_source *host_companion(rd_job *job, const char *name);
rd_source *host_find(rd_job *job, const rd_search *declared);
void host_missing(rd_job *job, const char *name, const char *left_out);

/* unwrap.c: false if the companion is not packed. Else it gives its bytes or a fault. */
bool unwrap(job_context *context, const companion_match *packed, buffer *bytes, rd_fault *fault);
/* Whether it is packed and holds the file of this name, which may have lost its last letter. */
bool unwraps_to(job_context *context, const companion_match *packed, const char *name);

/* arena.c: a reset frees everything and sets the bound. */
void arena_reset(job_context *context, uint64_t bound);
void *host_allocate(rd_job *job, size_t size);
void host_release(rd_job *job, void *block);

/* sink.c: the first is false if a job may not begin an artifact now, and halts it. */
bool sink_is_free(job_context *context);
void host_begin(rd_job *job, uint32_t kind, const char *name, const void *shape);
void host_write(rd_job *job, const void *bytes, size_t size);
void host_write_text(rd_job *job, const void *text, size_t size, uint32_t encoding);
void host_loop(rd_job *job, uint32_t start, uint32_t end, uint32_t plays);
void host_layer(rd_job *job, const char *name, uint32_t flags);
void host_object(rd_job *job, const rd_object *declared);
void host_end(rd_job *job, bool keep);
uint32_t host_fact(rd_job *job, uint32_t parent, const char *key, const rd_fact *given);
void host_write_facts(rd_job *job, uint32_t document, const char *name);

/* film.c: the first is false if the picture is to be muted. */
bool film_begin_frame(job_context *context, const char *name, const rd_picture *frame);
void film_write(job_context *context, const uint8_t *pixels, size_t size);
void film_end_frame(job_context *context, bool keep);
void film_close(job_context *context);

/* members.c: the first opens one, muted if nobody wants its bytes. */
void members_begin(job_context *context, const rd_member *member);
void host_choose_name(rd_job *job, const rd_member *declared, const char *folder,
                      const char *suffix, char name[RD_TEXT_MAX]);
bool host_begin_member(rd_job *job, const rd_member *declared);
void host_fail_member(rd_job *job, const rd_fault *cause);

/* unread.c: the second counts these bytes of the input into the range, unless they are padding. */
void host_extent(rd_job *job, uint64_t end);
void unread_add(job_context *context, byte_range *unread, uint64_t start, uint64_t end);
void unread_report(job_context *context, byte_range unread);

/* songs.c */
void songs_close(job_context *context);
rd_song_status host_open_song(rd_job *job, const rd_song *declared, rd_song_facts *facts);
bool host_render_song(rd_job *job, uint32_t seconds, const char *name);

/* dispatch.c: the format that takes the file, or NULL. */
const rd_format *dispatch(job_context *context);

/* explain.c: these do nothing unless the request asks for reasons. */
void explain_unranked(job_context *context, const uint8_t *ranks, const rd_glimpse *file);
void explain_unconfirmed(job_context *context, const rd_format *format, const rd_fault *cause);
void explain_confirmed(job_context *context, const rd_format *format, bool is_first);

/* carve.c */
bool carve_has_rule(const registry *plugins, const char *format);
void carve(job_context *context);

/* catalog.c */
void catalog_write(job_context *context);

#endif
