/* The PC speaker effects of Keen 1 and Duke Nukem: a table, and a timer divisor for each tick. */
#include "keen/speaker.h"
#include "shared/text.h"

#define SIGNATURE "SND\0"

enum { TABLE_AT = 16, END_MARK = 0xFFFF, TICK_SAMPLES = 303 };
enum { OFFSET_AT = 0, PRIORITY_AT = 2, NAME_AT = 4, NAME_SIZE = 12, ENTRY_SIZE = 16 };

static rd_grade probe(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL(SIGNATURE)) ? RD_BY_MAGIC : RD_NO;
}

/* Moves over a sound and gives its ticks, or 0 if all are silent. The file's end stands in for the
 * end mark, unless it comes before the stated size. */
static uint64_t measure_sound(rd_reader *in, uint32_t stated_size) {
    uint64_t ticks = 0;
    bool is_audible = false;
    for (; rd_ok(in) && (rd_left(in) >= 2 || rd_size(in) < stated_size); ticks++) {
        uint16_t divisor = rd_u16le(in);
        if (divisor == END_MARK) {
            break;
        }
        is_audible |= divisor != 0;
    }
    return is_audible ? ticks : 0;
}

/* False if it is silent or damaged. */
static bool save_sound(const rd_reader *file, uint32_t offset, uint32_t stated_size,
                       uint32_t number) {
    rd_fault fault;
    rd_reader in = rd_attempt(file, &fault);
    rd_seek(&in, offset);
    rd_reader end = in;
    uint64_t ticks = measure_sound(&end, stated_size);
    rd_extent(in.job, rd_tell(&end));
    if (!rd_report(&end) || ticks == 0) {
        return false;
    }
    keen_speaker speaker =
        keen_speaker_begin(in.job, TICK_SAMPLES, rd_print("sounds/%03u.wav", number).chars);
    for (; ticks > 0 && rd_ok(&in); ticks--) {
        keen_speaker_tick(&speaker, rd_u16le(&in));
    }
    return rd_end_if_ok(&in);
}

/* The table ends where its first sound starts. */
static rd_reader find_table(const rd_reader *file) {
    rd_reader first = rd_at(file, TABLE_AT);
    uint32_t end = rd_u16le(&first);
    if (end < TABLE_AT + ENTRY_SIZE) {
        rd_fail(&first, RD_CORRUPT, "its first sound starts at %u, inside the table", end);
        return first;
    }
    return rd_slice(file, TABLE_AT, end - end % ENTRY_SIZE - TABLE_AT);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    if (!rd_accept(&in, RD_LITERAL(SIGNATURE))) {
        rd_fail(&in, RD_CORRUPT, "the file does not start with SND");
    }
    uint32_t stated_size = rd_u16le(&in);
    rd_reader table = find_table(&in);
    if (!rd_ok(&in)) {
        return;
    }
    rd_node info = rd_facts(job);
    rd_node list = rd_put_list(info, "sounds");
    for (uint32_t number = 0; rd_more(&table); number++) {
        uint8_t entry[ENTRY_SIZE];
        rd_bytes(&table, entry, sizeof entry);
        if (save_sound(&in, rd_le16(entry + OFFSET_AT), stated_size, number)) {
            rd_node record = rd_put_record(list, NULL);
            rd_put_number(record, "number", number);
            put_text_field(record, "name", entry + NAME_AT, NAME_SIZE);
            rd_put_number(record, "priority", entry[PRIORITY_AT]);
        }
    }
    rd_save_facts(info, "info.json");
}

RD_FORMAT(keen_speaker_sounds_format, .id = "speaker-sounds",
          .description = "PC speaker effects of Commander Keen 1 and Duke Nukem",
          .recognition = "the signature SND and a zero", .artifacts = "sounds/NNN.wav, info.json",
          .probe = probe, .decode = decode);
