#include "music/score.h"

#include "shared/song.h"

/* The drivers' loops, branches and locks. */
enum { FIRST_DRIVER_CONTROL = 102, LAST_DRIVER_CONTROL = 121 };

/* HMP marks its loops with data bytes that MIDI does not allow. */
static bool is_for_driver(midi_message message) {
    bool is_control = midi_command(message.status) == MIDI_CONTROLLER &&
                      message.data[0] >= FIRST_DRIVER_CONTROL &&
                      message.data[0] <= LAST_DRIVER_CONTROL;
    return is_control || (message.data[0] | message.data[1]) > MIDI_DATA_MAX;
}

/* False if the event that was just read is not whole. */
static bool reach_event(const score_track *track) {
    if (rd_ok(track->in)) {
        midi_reach(track->out, track->tick);
    }
    return rd_ok(track->in);
}

static void copy_message(const score_track *track, uint8_t status) {
    midi_message message = {.status = status, .data = {rd_u8(track->in)}};
    if (midi_data_size(status) == sizeof message.data) {
        message.data[1] = rd_u8(track->in);
    }
    bool has_length = track->notes_have_lengths && midi_command(status) == MIDI_NOTE_ON;
    uint32_t length = has_length ? midi_read_quantity(track->in) : 0;
    if (!reach_event(track) || is_for_driver(message)) {
        return;
    }
    if (has_length && message.data[1] > 0) {
        midi_put_note(track->out, message, length);
    } else {
        midi_put_message(track->out, message);
    }
}

static void copy_exclusive(const score_track *track, uint8_t status) {
    rd_reader body = rd_take(track->in, midi_read_quantity(track->in));
    if (reach_event(track)) {
        midi_put_exclusive(track->out, status, body);
    }
}

/* The clock is fixed: tempo events are left over from the composer's file. Gives the type. */
static uint8_t skip_meta(const score_track *track) {
    uint8_t type = rd_u8(track->in);
    rd_skip(track->in, midi_read_quantity(track->in));
    reach_event(track);
    return type;
}

bool music_copy_event(score_track *track) {
    rd_reader *in = track->in;
    if (!rd_need(in, 1)) {
        return false;
    }
    uint8_t status = music_peek(in) >= MIDI_IS_STATUS ? rd_u8(in) : track->running_status;
    if (status >= MIDI_IS_STATUS && status < MIDI_SYSEX) {
        track->running_status = status;
        copy_message(track, status);
    } else if (status == MIDI_SYSEX || status == MIDI_ESCAPE) {
        copy_exclusive(track, status);
    } else if (status != MIDI_META) {
        midi_fail_status(in, status);
    } else if (skip_meta(track) == META_END) {
        return false;
    }
    return rd_ok(in);
}

midi_score music_begin_score(const rd_reader *in, uint32_t track_count, uint32_t ticks_per_second) {
    if (track_count == 0) {
        rd_fail(in, RD_CORRUPT, "its header says that it has no tracks");
    } else if (track_count > SCORE_TRACKS_MAX) {
        rd_fail(in, RD_UNSUPPORTED, "it has %u tracks, more than %d", track_count,
                SCORE_TRACKS_MAX);
    } else if (ticks_per_second == 0 || ticks_per_second > UINT16_MAX) {
        rd_fail(in, RD_CORRUPT, "it plays at %u ticks a second", ticks_per_second);
    }
    return (midi_score){.ticks_per_second = (uint16_t)ticks_per_second};
}

uint64_t music_save_score(const midi_score *score) {
    rd_job *job = score->tracks->job;
    midi_survey survey = midi_examine(score);
    if (survey.is_damaged && survey.events == 0) {
        return survey.end;
    }
    midi_save(score, "song.mid");
    rd_node info = rd_facts(job);
    midi_put_notes(info, &survey.tally);
    rd_save_facts(info, "info.json");
    midi_render(score, SONG_NAME);
    return survey.end;
}

uint64_t music_score_end(const midi_score *score) {
    midi_survey survey = midi_examine(score);
    return survey.is_damaged || survey.tally.notes == 0 ? 0 : survey.end;
}
