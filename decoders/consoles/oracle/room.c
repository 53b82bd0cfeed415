/* One room of Oracle of Seasons or Ages: a mode byte and a stream, as the disassembly keeps them.
 */
#include "oracle/layout.h"
#include "shared/companion.h"
#include "shared/padding.h"
#include "shared/text.h"

enum { OPTION_MODE, OPTION_OFFSET, OPTION_DICTIONARY, OPTION_DICTIONARY_OFFSET };

static const rd_option options[] = {
    [OPTION_MODE] = {.name = "mode",
                     .description = "how the room is packed, if no mode byte comes before it",
                     .type = RD_CHOICE,
                     .choices = "raw|common8|common16|dictionary"},
    [OPTION_OFFSET] = {.name = "offset",
                       .description = "where reading starts",
                       .type = RD_NUMBER,
                       .max = INT64_MAX,
                       .fallback = "0"},
    [OPTION_DICTIONARY] = {.name = "dictionary",
                           .description = "the file beside the input that holds the dictionary; "
                                          "for room0GRR.cmp it is dictionaryG.bin",
                           .type = RD_TEXT},
    [OPTION_DICTIONARY_OFFSET] = {.name = "dictionary_offset",
                                  .description = "where the dictionary starts in that file",
                                  .type = RD_NUMBER,
                                  .max = INT64_MAX,
                                  .fallback = "0"},
};

/* In room0GRR.cmp, G is the layout group and RR the room. */
enum { NAME_GROUP = 5, NAME_DIGITS = 3 };

static bool has_usual_name(const char *name) {
    bool is_usual = rd_name_matches(name, "room0???.cmp");
    for (size_t i = 0; i < NAME_DIGITS && is_usual; i++) {
        is_usual = hex_value(name[NAME_GROUP + i]) >= 0;
    }
    return is_usual;
}

/* Where the stream that follows the mode byte ends. The dictionary has no say in that. */
static size_t stream_end(const rd_glimpse *file) {
    const uint8_t dictionary[ORACLE_DICTIONARY_SPAN] = {0};
    uint8_t stream[ORACLE_STREAM_SPAN] = {0};
    uint8_t tiles[ORACLE_TILES_SPAN];
    memcpy(stream, file->head + 1, (size_t)rd_min(file->head_size - 1, sizeof stream));
    return 1 + oracle_unpack((oracle_mode)file->head[0], stream, dictionary, tiles).stream;
}

static rd_grade probe(const rd_glimpse *file) {
    if (file->size == 0 || file->head[0] > ORACLE_DICTIONARY || !has_usual_name(file->name)) {
        return RD_NO;
    }
    size_t end = stream_end(file);
    if (end < file->head_size && !is_all_padding(file->head + end, file->head_size - end)) {
        return RD_NO;
    }
    return end == file->size ? RD_BY_STRUCTURE : RD_BY_NAME;
}

static bool go_to_option(rd_reader *in, const rd_reader *blamed, size_t option) {
    uint64_t offset = (uint64_t)in->job->options[option].number;
    if (offset > rd_size(in)) {
        return rd_fail(blamed, RD_BAD_OPTION, "the option %s lies beyond the file's %llu bytes",
                       options[option].name, (unsigned long long)rd_size(in));
    }
    return rd_seek(in, offset);
}

static oracle_mode read_mode(rd_reader *in) {
    const rd_value *chosen = &in->job->options[OPTION_MODE];
    if (chosen->given) {
        return (oracle_mode)chosen->number;
    }
    rd_reader start = *in;
    unsigned mode = rd_u8(in);
    if (mode > ORACLE_DICTIONARY) {
        rd_fail(&start, RD_CORRUPT,
                "the mode byte is %u, not 0 to 3; a bare stream needs the option mode", mode);
        return ORACLE_RAW;
    }
    return (oracle_mode)mode;
}

static bool open_dictionary(const rd_reader *in, rd_reader *dictionary) {
    rd_job *job = in->job;
    const rd_value *chosen = &job->options[OPTION_DICTIONARY];
    if (!chosen->given && !has_usual_name(rd_name(job))) {
        return rd_fail(in, RD_MISSING_COMPANION,
                       "a large room needs its dictionary; name that with the option dictionary");
    }
    rd_text name = chosen->given ? rd_print("%s", chosen->text)
                                 : rd_print("dictionary%c.bin", rd_name(job)[NAME_GROUP]);
    if (!open_companion(job, dictionary, name.chars, "the room")) {
        return rd_fail(in, RD_MISSING_COMPANION, "its dictionary %s is not beside it", name.chars);
    }
    return go_to_option(dictionary, in, OPTION_DICTIONARY_OFFSET);
}

static void save_info(rd_job *job, oracle_mode mode, oracle_shape shape, uint64_t stream_size) {
    static const char *const mode_names[] = {"raw", "common8", "common16", "dictionary"};
    rd_node info = rd_facts(job);
    rd_put_string(info, "mode", mode_names[mode]);
    rd_put_number(info, "width", shape.width);
    rd_put_number(info, "height", shape.height);
    rd_put_number(info, "stream_size", (int64_t)stream_size);
    rd_save_facts(info, "info.json");
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    go_to_option(&in, &in, OPTION_OFFSET);
    oracle_mode mode = read_mode(&in);
    rd_reader dictionary = in;
    if (!rd_ok(&in) || (mode == ORACLE_DICTIONARY && !open_dictionary(&in, &dictionary))) {
        return;
    }
    uint64_t start = rd_tell(&in);
    oracle_layout layout;
    if (oracle_read_layout(&in, mode, &dictionary, &layout)) {
        rd_extent(job, rd_tell(&in));
        oracle_save_layout(job, &layout, NULL);
        save_info(job, mode, layout.shape, rd_tell(&in) - start);
    }
}

RD_FORMAT(oracle_room_format, .id = "oracle-room",
          .description = "Zelda: Oracle of Seasons and Ages, one packed room",
          .recognition = "the name room0GRR.cmp, a mode byte of 0 to 3, and nothing but padding "
                         "after the stream",
          .artifacts = "room.bin, room.tmj, info.json", RD_OPTIONS(options), .probe = probe,
          .decode = decode);
