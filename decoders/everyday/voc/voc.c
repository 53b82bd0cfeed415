/* Creative Voice File: plays the blocks in turn, as Creative's CT-VOICE driver does. */
#include "shared/sound.h"
#include "shared/text.h"
#include "voc/blocks.h"
#include "voc/recorder.h"

enum { OPTION_LOOPS };
enum { LOOPS_EXPAND, LOOPS_ONCE };

static const rd_option options[] = {
    [OPTION_LOOPS] = {.name = "loops",
                      .description = "play each finite loop as often as it says, or once",
                      .type = RD_CHOICE,
                      .choices = "expand|once",
                      .fallback = "expand"},
};

enum { ENDLESS_COUNT = 0xFFFF, ENDLESS_PLAYS = 0 };

/* The driver has one counter and one place to go back to, so loops do not nest. */
typedef struct loop {
    bool is_open;
    uint64_t offset; /* of its first block */
    uint64_t start;  /* its first frame */
    uint32_t plays;
    uint32_t repeats; /* begun so far */
} loop;

typedef struct player {
    voc_chain chain;
    voc_expander *expander;
    voc_recorder recorder;
    loop loop;
    bool expands_loops;
    unsigned used_codecs;
    rd_node codecs, texts, markers, loops;
} player;

/* ---- Sound and silence ---------------------------------------------------------------------- */

static void play_data(player *self, rd_reader *data) {
    if (self->expander->codec == NULL) {
        rd_fail(data, RD_CORRUPT, "a block continues a sound that has not begun");
    }
    while (rd_more(data)) {
        voc_record(&self->recorder, voc_expand(self->expander, data));
    }
}

static void play_sound(player *self, voc_block *block) {
    voc_sound sound;
    if (!voc_read_sound(&self->chain, block, &sound)) {
        return;
    }
    if ((self->used_codecs & sound.codec->flag) == 0) {
        self->used_codecs |= sound.codec->flag;
        rd_put_string(self->codecs, NULL, sound.codec->name);
    }
    voc_expander_start(self->expander, block->body.job, sound.codec, sound.layout.channels);
    voc_set_layout(&self->recorder, sound.layout);
    play_data(self, &block->body);
}

/* Looks ahead for the layout of the first sound. If that sound is unusable, the file fails now. */
static rd_sound first_layout(const voc_chain *chain, uint32_t fallback_rate) {
    voc_sound sound = {.layout = sound_mono8(fallback_rate)};
    rd_fault fault;
    voc_chain ahead = *chain;
    ahead.in = rd_attempt(&chain->in, &fault);
    voc_block block;
    while (voc_next_block(&ahead, &block)) {
        if (block.type == BLOCK_EXTENDED) {
            voc_read_extended(&ahead, &block.body);
        } else if (block.type == BLOCK_SOUND || block.type == BLOCK_NEW_SOUND) {
            block.body.fault = chain->in.fault;
            voc_read_sound(&ahead, &block, &sound);
            break;
        }
    }
    return sound.layout;
}

/* Silence has a rate of its own, which only says how long it lasts. */
static void play_silence(player *self, rd_reader *body) {
    voc_recorder *recorder = &self->recorder;
    uint64_t periods = rd_u16le(body) + 1u;
    uint32_t own_rate = sound_blaster_rate(rd_u8(body));
    if (recorder->layout.rate == 0) {
        voc_set_layout(recorder, first_layout(&self->chain, own_rate));
    }
    if (rd_ok(body)) {
        voc_record_silence(recorder, periods * recorder->layout.rate / own_rate);
    }
}

/* ---- Markers, texts and loops --------------------------------------------------------------- */

static void note_marker(const player *self, rd_reader *body) {
    rd_node marker = rd_put_record(self->markers, NULL);
    rd_put_number(marker, "frame", (int64_t)self->recorder.frames);
    rd_put_number(marker, "value", rd_u16le(body));
}

static void start_loop(player *self, rd_reader *body) {
    uint16_t count = rd_u16le(body);
    self->loop = (loop){.is_open = true,
                        .offset = rd_tell(&self->chain.in),
                        .start = self->recorder.frames,
                        .plays = count == ENDLESS_COUNT ? ENDLESS_PLAYS : count + 1u};
}

/* The WAV's own mark asks a sampler only for the repeats that are not written out. */
static void note_loop(player *self) {
    const loop *closed = &self->loop;
    rd_node facts = rd_put_record(self->loops, NULL);
    rd_put_number(facts, "start", (int64_t)closed->start);
    rd_put_number(facts, "end", (int64_t)self->recorder.frames);
    rd_put_number(facts, "plays", closed->plays);
    bool is_written_out = self->expands_loops && closed->plays != ENDLESS_PLAYS;
    voc_record_loop(&self->recorder, closed->start, is_written_out ? 1 : closed->plays);
}

/* A repeat reads the blocks again, so even an empty loop is paid for from the read budget. */
static void end_loop(player *self) {
    loop *open = &self->loop;
    if (open->repeats == 0) {
        note_loop(self);
    }
    open->repeats++;
    if (self->expands_loops && open->repeats < open->plays) {
        rd_seek(&self->chain.in, open->offset);
    } else {
        *open = (loop){0};
    }
}

/* ---- The file ------------------------------------------------------------------------------- */

static void play_block(player *self, voc_block *block) {
    uint8_t type = block->type;
    bool is_repeat = self->loop.repeats > 0;
    if (type == BLOCK_SOUND || type == BLOCK_NEW_SOUND) {
        play_sound(self, block);
    } else if (type == BLOCK_MORE_SOUND) {
        play_data(self, &block->body);
    } else if (type == BLOCK_SILENCE) {
        play_silence(self, &block->body);
    } else if (type == BLOCK_MARKER && !is_repeat) {
        note_marker(self, &block->body);
    } else if (type == BLOCK_TEXT && !is_repeat) {
        put_terminated_text(self->texts, NULL, block->body);
    } else if (type == BLOCK_LOOP_START) {
        start_loop(self, &block->body);
    } else if (type == BLOCK_LOOP_END && self->loop.is_open) {
        end_loop(self);
    } else if (type == BLOCK_EXTENDED) {
        voc_read_extended(&self->chain, &block->body);
    }
}

static rd_node begin_facts(player *self, const voc_header *header) {
    rd_node info = rd_facts(self->chain.in.job);
    rd_text version = rd_print("%d.%02d", header->version >> 8, header->version & 0xFF);
    rd_put_string(info, "version", version.chars);
    rd_put_bool(info, "checksum_ok", header->checksum_ok);
    self->codecs = rd_put_list(info, "codecs");
    self->recorder.sounds = rd_put_list(info, "sounds");
    self->texts = rd_put_list(info, "texts");
    self->markers = rd_put_list(info, "markers");
    self->loops = rd_put_list(info, "loops");
    return info;
}

static void save_facts(rd_node info, const voc_chain *chain) {
    rd_put_bool(info, "terminated", chain->is_terminated);
    rd_put_number(info, "trailing_bytes", chain->is_terminated ? (int64_t)rd_left(&chain->in) : 0);
    rd_save_facts(info, "info.json");
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    voc_header header = voc_read_header(&in);
    rd_seek(&in, rd_max(header.first_block, VOC_HEADER_SIZE));
    player self = {.chain = {.in = in, .version = header.version},
                   .expander = rd_allocate(job, sizeof(voc_expander)),
                   .recorder = {.in = &self.chain.in},
                   .expands_loops = job->options[OPTION_LOOPS].number == LOOPS_EXPAND};
    rd_node info = begin_facts(&self, &header);
    voc_block block;
    while (voc_next_block(&self.chain, &block)) {
        play_block(&self, &block);
    }
    voc_close_wav(&self.recorder);
    rd_extent(job, rd_tell(&self.chain.in));
    if (rd_ok(&in) || self.recorder.frames > 0) {
        save_facts(info, &self.chain);
    }
}

static rd_grade probe(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL(VOC_SIGNATURE)) ? RD_BY_MAGIC : RD_NO;
}

RD_FORMAT(voc_format, .id = "voc",
          .description = "Creative Voice File: Sound Blaster PCM, ADPCM, A-law and mu-law sound",
          .recognition = "starts with \"" VOC_SIGNATURE "\"",
          .artifacts = "sound.wav, then sound-002.wav and so on at each change of rate or layout; "
                       "info.json",
          RD_OPTIONS(options), .memory = 32 * RD_KIB, .probe = probe, .decode = decode);
