/* Tracker modules, through libopenmpt. */
#include <libopenmpt/libopenmpt.h>
#include <retrodec/bytes.h>

#include "music/player.h"

enum { CUBIC_TAPS = 4 };

/* libopenmpt seeds its random effects from std::random_device, and has no setting for that. This
 * takes the place of that class's one source of numbers, so that a song is the same every time. */
__attribute__((visibility("default"))) unsigned
module_fixed_seed(void *device) __asm__("_ZNSt13random_device9_M_getvalEv");

unsigned module_fixed_seed(void *device) {
    (void)device;
    return 1;
}

static void *load(const rd_song *song) {
    static const openmpt_module_initial_ctl settings[] = {{"dither", "0"}, {NULL, NULL}};
    return openmpt_module_create_from_memory2(
        song->bytes, (size_t)song->size, openmpt_log_func_silent, NULL, openmpt_error_func_ignore,
        NULL, NULL, NULL, settings);
}

void module_player_prepare(void) {
    load(&(rd_song){.bytes = "", .size = 1}); /* it is refused, so there is nothing to free */
}

static uint32_t count_tracks(void *song) {
    return (uint32_t)openmpt_module_get_num_subsongs(song);
}

static uint32_t start(void *song, uint32_t track) {
    return openmpt_module_select_subsong(song, track > 0 ? (int32_t)track - 1 : 0) ? PLAYER_RATE
                                                                                   : 0;
}

/* What does not fit is cut between two characters. */
static void copy_metadata(void *song, const char *key, char *target, size_t room) {
    const char *text = openmpt_module_get_metadata(song, key);
    if (text == NULL) {
        return;
    }
    size_t length = strnlen(text, room - 1);
    while (length > 0 && ((uint8_t)text[length] & 0xC0) == 0x80) {
        length--;
    }
    memcpy(target, text, length);
    openmpt_free_string(text);
}

static void describe(void *song, rd_song_facts *facts) {
    double ms = openmpt_module_get_duration_seconds(song) * 1000;
    facts->duration_ms = ms < PLAYER_MS_MAX ? (uint32_t)ms : PLAYER_MS_MAX;
    facts->title_encoding = RD_UTF8;
    copy_metadata(song, "type", facts->kind, sizeof facts->kind);
    copy_metadata(song, "title", facts->title, sizeof facts->title);
}

/* A change of filter has libopenmpt compute a table for some milliseconds, which a song that is
 * only described does not need. Setting the same one again does nothing. */
static size_t play(void *song, int16_t *samples) {
    openmpt_module_set_render_param(song, OPENMPT_MODULE_RENDER_INTERPOLATIONFILTER_LENGTH,
                                    CUBIC_TAPS);
    return openmpt_module_read_interleaved_stereo(song, PLAYER_RATE, PLAYER_FRAMES, samples);
}

static void close_song(void *song) {
    openmpt_module_destroy(song);
}

const player module_player = {load, count_tracks, start, describe, play, close_song};
