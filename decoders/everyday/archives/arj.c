/* ARJ: a header for the archive, a header and packed bytes for each entry, and an empty header. A
 * set goes on in further volumes, and each part of a split file is packed on its own. */
#include "arj_header.h"
#include "arj_methods.h"
#include "shared/archive.h"
#include "shared/mz.h"
#include "shared/names.h"
#include "volumes.h"

#define END_MARK ARJ_SIGNATURE "\0\0"

enum { OVERLAY_SLACK = 64 /* how far behind its program an archive may start */ };

/* ---- One volume ----------------------------------------------------------------------------- */

/* Moves over the archive's own header, and any program in front of it. */
static bool enter_volume(rd_reader *in, bool *goes_on) {
    mz_header program;
    uint64_t offset = mz_read(in, &program) ? program.overlay : 0;
    arj_header header;
    bool is_archive = offset < rd_size(in) && rd_seek(in, offset) &&
                      archives_arj_find_header(in, offset > 0 ? OVERLAY_SLACK : 0, &header);
    *goes_on = is_archive && (header.flags & ARJ_GOES_ON) != 0;
    return is_archive;
}

/* A damaged header is reported and costs only its own entry. False at the volume's end. */
static bool next_in_volume(rd_reader *in, arj_header *header) {
    if (!rd_ok(in) || rd_accept(in, RD_LITERAL(END_MARK))) {
        return false;
    }
    rd_fault fault;
    rd_reader attempt = rd_attempt(in, &fault);
    if (archives_arj_read_header(&attempt, header)) {
        return rd_seek(in, header->stream.offset);
    }
    rd_report(&attempt);
    if (archives_arj_find_header(in, rd_left(in), header)) {
        return true;
    }
    rd_skip(in, rd_left(in));
    return false;
}

/* For a volume whose entries are delivered with the first, and which still must not hide a cut. */
static void check_volume(rd_reader *in) {
    for (arj_header header; next_in_volume(in, &header);) {
        rd_skip(in, header.stream.packed_size);
    }
    rd_report(in);
}

/* ---- The set -------------------------------------------------------------------------------- */

typedef struct volume_set {
    rd_reader volume; /* an attempt, so that a cut volume does not end the set */
    rd_fault fault;
    bool goes_on;
    unsigned volumes;
    rd_text absent; /* the name of the volume for want of which it ended */
} volume_set;

/* A self-extractor stands in the place of NAME.ARJ. */
static rd_text name_after(const char *name) {
    if (rd_name_matches(name, "*.EXE")) {
        return rd_print("%.*s.A01", rd_stem_length(name), name);
    }
    return archives_next_volume(name);
}

static bool is_same_name(const char *left, const char *right) {
    while (*left != '\0' && rd_upper(*left) == rd_upper(*right)) {
        left++;
        right++;
    }
    return *left == *right;
}

/* Whether a volume beside the input leads on to it, so that its entries are delivered there. */
static bool follows_another(rd_job *job) {
    const char *name = rd_name(job);
    const rd_text earlier[] = {archives_previous_volume(name, true),
                               archives_previous_volume(name, false),
                               name_with_extension(job, "EXE")};
    for (size_t i = 0; i < RD_COUNT(earlier); i++) {
        rd_reader volume;
        bool goes_on = false;
        if (is_same_name(name_after(earlier[i].chars).chars, name) &&
            archives_open_volume(job, &volume, earlier[i].chars) &&
            enter_volume(&volume, &goes_on) && goes_on) {
            return true;
        }
    }
    return false;
}

static bool open_next_volume(volume_set *set) {
    rd_job *job = set->volume.job;
    rd_reader input = rd_input(job);
    if (++set->volumes > ARCHIVES_VOLUMES_MAX) {
        return rd_fail(&input, RD_LIMIT, "the set has more than %d volumes", ARCHIVES_VOLUMES_MAX);
    }
    rd_text name = name_after(set->volume.source->name);
    rd_reader next;
    if (!archives_open_volume(job, &next, name.chars)) {
        set->absent = name.length > 0 ? name : rd_print("the next volume");
        return rd_fail(&input, RD_MISSING_COMPANION, "the archive goes on in %s, which is missing",
                       set->absent.chars);
    }
    set->volume = rd_attempt(&next, &set->fault);
    return enter_volume(&set->volume, &set->goes_on) ||
           rd_fail(&input, RD_CORRUPT, "the next volume, %s, is no ARJ archive", name.chars);
}

static bool next_in_set(volume_set *set, arj_header *header) {
    while (!next_in_volume(&set->volume, header)) {
        if (rd_report(&set->volume) && set->volumes == 1) {
            rd_extent(set->volume.job, rd_tell(&set->volume));
        }
        if (!set->goes_on || !open_next_volume(set)) {
            return false;
        }
    }
    return true;
}

/* Replaces an entry's header with the next one. */
static bool pass_entry(volume_set *set, arj_header *header) {
    if (archives_has_stream(&set->volume, &header->stream)) {
        rd_skip(&set->volume, header->stream.packed_size);
    }
    return next_in_set(set, header);
}

/* ---- Entries -------------------------------------------------------------------------------- */

/* The parts of a file lie in several volumes, but share one fault. */
static void unpack_part(const volume_set *set, const arj_header *header, rd_fault *fault) {
    rd_reader volume = set->volume;
    volume.fault = fault;
    checked_codec *codec = archives_arj_codec(header->method);
    if (header->type == ARJ_UNIX_SPECIAL) {
        rd_fail(&volume, RD_UNSUPPORTED, "it is not a regular file");
    } else if ((header->flags & ARJ_HAS_PASSWORD) != 0) {
        rd_fail(&volume, RD_UNSUPPORTED, "it is encrypted with a password");
    } else if (codec == NULL) {
        rd_fail(&volume, RD_UNSUPPORTED, "it is packed with ARJ's method %u", header->method);
    } else {
        archives_unpack_checked(&volume, &header->stream, codec);
    }
    archives_blame_volumes(&volume, 1);
}

static bool continues(const arj_header *part, const arj_header *first, uint64_t position) {
    return (part->flags & ARJ_BEGAN_EARLIER) != 0 && part->name_size == first->name_size &&
           memcmp(part->name, first->name, first->name_size) == 0 &&
           (!part->has_position || part->position == position);
}

/* Goes through all parts of a file, and leaves the header that follows them, if there is one. */
static bool pass_parts(volume_set *set, arj_header *header, const rd_reader *entry, bool unpacks) {
    const arj_header first = *header;
    uint64_t position = 0;
    if ((first.flags & ARJ_BEGAN_EARLIER) != 0) {
        rd_fail(entry, RD_MISSING_COMPANION, "its start is in an earlier volume");
        position = first.position;
    }
    for (;;) {
        if (unpacks && rd_ok(entry)) {
            unpack_part(set, header, entry->fault);
        }
        position += header->stream.size;
        bool is_last = (header->flags & ARJ_GOES_ON) == 0;
        bool has_next = pass_entry(set, header);
        if (is_last) {
            return has_next;
        }
        if (set->absent.length > 0) {
            return rd_fail(entry, RD_MISSING_COMPANION, "it goes on in %s, which is missing",
                           set->absent.chars);
        }
        if (!has_next || !continues(header, &first, position)) {
            rd_fail(entry, RD_CORRUPT, "the next volume does not hold its next part");
            return has_next;
        }
    }
}

static bool deliver(volume_set *set, arj_header *header, uint32_t index) {
    rd_reader input = rd_input(set->volume.job);
    rd_fault fault;
    rd_reader entry = rd_attempt(&input, &fault);
    bool is_wanted = rd_open_member(input.job, (rd_member){.index = index,
                                                           .encoding = RD_UTF8,
                                                           .name = header->name,
                                                           .name_size = header->name_size,
                                                           .size = header->stream.size});
    bool has_next = pass_parts(set, header, &entry, is_wanted);
    if (is_wanted) {
        rd_close_member(&entry);
    }
    return has_next;
}

/* ---- The format ----------------------------------------------------------------------------- */

static rd_grade probe(const rd_glimpse *file) {
    if (file->head_size < ARJ_HEADER_MIN) {
        return RD_NO;
    }
    if (rd_head_has(file, 0, RD_LITERAL(ARJ_SIGNATURE))) {
        return RD_BY_MAGIC;
    }
    mz_header program;
    bool has_overlay = mz_parse(file->head, file->head_size, &program) &&
                       program.overlay + ARJ_HEADER_MIN < file->size;
    return has_overlay ? RD_BY_STRUCTURE : RD_NO;
}

static bool confirm(rd_job *job) {
    rd_reader in = rd_input(job);
    bool goes_on = false;
    return enter_volume(&in, &goes_on);
}

static void decode(rd_job *job) {
    rd_reader input = rd_input(job);
    volume_set set = {.volumes = 1};
    set.volume = rd_attempt(&input, &set.fault);
    if (!enter_volume(&set.volume, &set.goes_on)) {
        rd_fail(&input, RD_CORRUPT, "the file holds no ARJ archive");
        return;
    }
    if (follows_another(job)) {
        check_volume(&set.volume);
        return;
    }
    arj_header header = {0};
    bool has_entry = next_in_set(&set, &header);
    for (uint32_t index = 0; has_entry; index++) {
        bool is_file = header.type <= ARJ_TEXT || header.type == ARJ_UNIX_SPECIAL;
        has_entry = is_file ? deliver(&set, &header, index) : pass_entry(&set, &header);
    }
}

RD_FORMAT(archives_arj_format, .id = "arj", .flags = RD_HAS_MEMBERS | RD_ARCHIVE,
          .description = "ARJ archive",
          .recognition = "60 EA and a header with its CRC, at the start or behind a DOS program",
          .artifacts = ARCHIVE_ARTIFACTS, .memory = LZ_MEMORY, .probe = probe, .confirm = confirm,
          .decode = decode);
