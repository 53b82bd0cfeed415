#include "music/module.h"

#include "music/deltas.h"
#include "shared/sound.h"

enum { DEFAULT_RATE = 8448, CONVERTED_AT_ONCE = 8192 };

void music_begin_module(module *self, rd_job *job, const char *variant) {
    self->info = rd_facts(job);
    rd_put_string(self->info, "variant", variant);
    self->chosen = music_begin_song(self->info);
    self->patterns = rd_put_list(self->info, "patterns");
    self->samples = rd_put_list(self->info, "samples");
}

module_song music_begin_song(rd_node facts) {
    return (module_song){.facts = facts, .orders = rd_put_list(facts, "orders")};
}

void music_end_song(const module_song *song) {
    rd_put_number(song->facts, "channels", song->channels);
    rd_put_number(song->facts, "speed", song->speed);
    rd_put_number(song->facts, "tempo", song->tempo);
}

/* A NUL does not end a name: the title of one Epic Pinball song begins with one. */
module_name music_read_name(rd_reader *in, size_t size) {
    module_name name = {0};
    size_t length = 0;
    for (size_t i = 0; i < size && rd_ok(in); i++) {
        uint8_t letter = rd_u8(in);
        bool is_blank = letter == ' ' || letter == '\0';
        if (length < MODULE_NAME_MAX && (length > 0 || !is_blank)) {
            name.chars[length++] = is_blank ? ' ' : letter;
            name.size = is_blank ? name.size : length;
        } else if (!is_blank) {
            rd_damage(in, RD_UNSUPPORTED, "a name is cut to its first %d bytes", MODULE_NAME_MAX);
            break;
        }
    }
    return name;
}

void music_add_pattern(const module *self, unsigned id, unsigned rows, uint32_t notes) {
    rd_node pattern = rd_put_record(self->patterns, NULL);
    rd_put_number(pattern, "id", id);
    rd_put_number(pattern, "rows", rows);
    rd_put_number(pattern, "notes", notes);
}

static void write_deltas(rd_reader *data, uint8_t level) {
    uint8_t levels[CONVERTED_AT_ONCE];
    while (rd_more(data)) {
        rd_span deltas = rd_chunk(data, sizeof levels);
        level = music_sum_deltas(data->job->cpu, level, deltas, levels);
        rd_write(data->job, levels, deltas.size);
    }
}

static void write_levels(const module_sample *sample, rd_reader data) {
    if (!sample->is_plain) {
        write_deltas(&data, sample->is_unsigned ? 0 : SAMPLE_SIGN_BIT);
    } else if (sample->is_unsigned) {
        rd_copy(&data, rd_left(&data));
    } else {
        sound_copy_signed(&data);
    }
}

/* A file can give it as 0xFFFFFFFF. */
static uint64_t loop_end(const module_sample *sample) {
    return sample->loops ? rd_min(sample->loop_end, sample->length) : 0;
}

/* False if a sample has it already. */
static bool claim_number(module *self, uint32_t number) {
    uint8_t *byte = &self->saved_samples[number / 8];
    uint8_t bit = (uint8_t)(1 << number % 8);
    bool is_free = (*byte & bit) == 0;
    *byte |= bit;
    return is_free;
}

void music_save_sample(module *self, const module_sample *sample, rd_reader *data) {
    if (sample->length == 0 || !rd_need(data, sample->length)) {
        return;
    }
    if (!claim_number(self, sample->number)) {
        rd_damage(data, RD_CORRUPT, "a second sample has the number %u", sample->number);
        return;
    }
    rd_node facts = rd_put_record(self->samples, NULL);
    rd_put_number(facts, "number", sample->number);
    rd_put_text(facts, "name", sample->name.chars, sample->name.size, RD_CP437);
    rd_put_number(facts, "volume", sample->volume);
    uint32_t rate = sample->rate != 0 ? sample->rate : DEFAULT_RATE;
    rd_begin_sound(data->job, sound_mono8(rate), "samples/%03u.wav", sample->number);
    write_levels(sample, rd_take(data, sample->length));
    sound_put_loop(facts, sample->loop_start, loop_end(sample));
    rd_end(data->job);
}

void music_end_module(const module *self) {
    if (self->chosen.has_orders) {
        rd_put_text(self->info, "title", self->title.chars, self->title.size, RD_CP437);
        music_end_song(&self->chosen);
        rd_put_number(self->info, "tracks", self->tracks);
        rd_save_facts(self->info, "info.json");
    }
}
