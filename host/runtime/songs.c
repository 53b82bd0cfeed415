/* Hands a plugin's song to the players, or stops the job so that it can run where they are. */
#include <retrodec/reader.h>

#include "runtime/context.h"

enum { SONG_MIB_MAX = 48 }; /* a player holds a copy */

void songs_close(job_context *context) {
    open_song *song = &context->song;
    if (song->opened != NULL) {
        context->runtime->players->close(song->opened);
    }
    buffer_free(&song->bytes);
    *song = (open_song){0};
}

/* A player may go on reading, and the plugin's pointers last only for the call. */
static bool hold_bytes(job_context *context, rd_song *song) {
    if (song->size > SONG_MIB_MAX * RD_MIB || song->bank_size > SONG_MIB_MAX * RD_MIB) {
        fault_set(&context->halt, RD_LIMIT, "its song is larger than the %d MiB that are played",
                  SONG_MIB_MAX);
        return context_halt(context);
    }
    buffer *held = &context->song.bytes;
    size_t size = (size_t)song->size;
    if (!buffer_reserve(held, size + song->bank_size + 1)) {
        return context_out_of_memory(context);
    }
    if (song->bytes != NULL) {
        memcpy(held->data, song->bytes, size);
    } else {
        rd_fault fault;
        rd_reader input = rd_input(&context->job);
        rd_reader attempt = rd_attempt(&input, &fault);
        rd_reader part = rd_slice(&attempt, song->offset, size);
        if (!rd_bytes(&part, held->data, size)) {
            return false;
        }
    }
    song->bytes = held->data;
    song->bank = song->bank != NULL ? memcpy(held->data + size, song->bank, song->bank_size) : NULL;
    return true;
}

static bool stop_for_players(job_context *context) {
    context->needs_players = true;
    fault_set(&context->halt, RD_UNSUPPORTED, "it needs the music players");
    return context_halt(context);
}

static bool can_open(job_context *context) {
    if (context->job.halted) {
        return false;
    }
    if (context->artifact.kind != 0) {
        return context_misuse(context, "opened a song in the midst of an artifact");
    }
    return context->runtime->players != NULL || stop_for_players(context);
}

rd_song_status host_open_song(rd_job *job, const rd_song *declared, rd_song_facts *facts) {
    job_context *context = context_of(job);
    rd_song song;
    copy_sized_struct(&song, sizeof song, declared);
    songs_close(context);
    if (facts != NULL) {
        *facts = (rd_song_facts){0};
    }
    if (!context->runtime->plugins->has_players || context->mode == SINK_FRAMES) {
        return RD_SONG_NO_PLAYER;
    }
    if (!can_open(context) || !hold_bytes(context, &song)) {
        return RD_SONG_REFUSED;
    }
    rd_song_status status = context->runtime->players->open(&song, facts, &context->song.opened);
    if (status != RD_SONG_OPEN) {
        songs_close(context);
    }
    return status;
}

static bool write_song(void *job, const void *bytes, size_t size) {
    host_write(job, bytes, size);
    return !((rd_job *)job)->halted;
}

/* The trusted side must hear of progress at once, since the deadline moves with it. */
static bool count_second(void *job) {
    job_context *context = context_of(job);
    if (++context->seconds_played % PLAYED_SECONDS == 0) {
        writer_record(&context->out, RECORD_PLAYED, NULL, 0, NULL, 0);
        writer_flush(&context->out);
    }
    return !context->out.broken;
}

bool host_render_song(rd_job *job, uint32_t seconds, const char *name) {
    job_context *context = context_of(job);
    if (context->song.opened == NULL) {
        return !job->halted && context_misuse(context, "rendered a song that is not open");
    }
    host_begin(job, RD_DATA, name, NULL);
    const song_output output = {job, write_song, count_second};
    bool is_kept = !job->halted && !context->artifact.is_muted &&
                   context->runtime->players->render(context->song.opened, seconds, &output);
    host_end(job, is_kept);
    songs_close(context);
    return is_kept && !job->halted;
}
