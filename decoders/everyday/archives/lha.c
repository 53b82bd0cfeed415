/* LHA, with LHarc and LArc before it: a header and packed bytes for each entry, and then a 0. */
#include "lha_header.h"
#include "lha_methods.h"
#include "shared/archive.h"
#include "shared/names.h"
#include "shared/padding.h"

#define ATARI_PROGRAM "\x60\x1A\0"

enum { STUB_MAX = 256 * 1024 /* the longest program in front of an archive */ };

/* ---- Entries -------------------------------------------------------------------------------- */

static bool is_link(const lha_header *header) {
    enum { TYPE_MASK = 0xF000, LINK = 0xA000 };
    return (header->unix_mode & TYPE_MASK) == LINK;
}

/* Some archivers store a folder as an empty file whose name is only a path. */
static bool is_folder(const lha_header *header) {
    const lha_name *file = &header->file;
    uint8_t last = file->size > 0 ? file->bytes[file->size - 1] : '/';
    bool is_path = last == '/' || (last == '\\' && header->code_page == 0);
    return memcmp(header->method, "lhd", 3) == 0 || (is_path && header->stream.size == 0);
}

static uint32_t encoding_of(const lha_header *header) {
    enum { WINDOWS_LATIN1 = 28591, WINDOWS_UTF8 = 65001 };
    if (header->file.is_unicode || header->folder.is_unicode || header->code_page == WINDOWS_UTF8) {
        return RD_UTF8;
    }
    if (header->code_page == WINDOWS_LATIN1) {
        return RD_LATIN1;
    }
    return header->code_page >= RD_FIRST_CODE_PAGE ? header->code_page : RD_CP437;
}

/* A link is stored as NAME|TARGET. This ends the path behind NAME. */
static const char *split_off_target(char *path) {
    for (; *path != '\0'; path++) {
        if (*path == '|') {
            *path = '\0';
            return path + 1;
        }
    }
    return path;
}

static void unpack(const rd_reader *file, const lha_header *header) {
    checked_codec *codec = archives_lha_codec(header->method);
    bool is_lhark = header->level == 1 && header->system == ' ';
    if (is_lhark && memcmp(header->method, "lh7", 3) == 0) {
        rd_fail(file, RD_UNSUPPORTED, "it is packed with LHARK's own kind of -lh7-");
    } else if (codec == NULL) {
        rd_fail(file, RD_UNSUPPORTED, "it is packed with the method -%s-", header->method);
    } else {
        archives_unpack_checked(file, &header->stream, codec);
    }
}

static void deliver(const rd_reader *file, const lha_header *header, uint32_t index) {
    char path[2 * LHA_NAME_MAX + 1] = {0};
    memcpy(path, header->folder.bytes, header->folder.size);
    memcpy(path + header->folder.size, header->file.bytes, header->file.size);
    const char *target = is_link(header) ? split_off_target(path) : NULL;
    rd_member member = {.index = index,
                        .encoding = encoding_of(header),
                        .name = path,
                        .name_size = rd_length(path),
                        .size = header->stream.size};
    if (!rd_open_member(file->job, member)) {
        return;
    }
    rd_fault fault;
    rd_reader attempt = rd_attempt(file, &fault);
    if (target != NULL) {
        rd_fail(&attempt, RD_UNSUPPORTED, "it is only a symbolic link to %s", target);
    } else {
        unpack(&attempt, header);
    }
    rd_close_member(&attempt);
}

/* ---- The chain of entries ------------------------------------------------------------------- */

static bool starts_like_header(const rd_reader *in) {
    rd_span next = rd_window(in, LHA_COMMON_SIZE);
    return next.size >= LHA_COMMON_SIZE && archives_lha_is_likely(next.data);
}

/* Moves over the closing 0, which some archivers leave out. A long header may start with one too.
 */
static bool accept_end(rd_reader *in) {
    return !rd_more(in) || (!starts_like_header(in) && rd_accept(in, "", 1));
}

/* Whether a valid header is here. No fault comes of it. */
static bool is_at_header(const rd_reader *in) {
    rd_fault fault;
    rd_reader attempt = rd_attempt(in, &fault);
    lha_header header;
    return archives_lha_read_header(&attempt, &header);
}

/* Moves to the first valid header from here on, or else to the end. */
static bool find_header(rd_reader *in) {
    while (archives_lha_search(in)) {
        if (is_at_header(in)) {
            return true;
        }
        rd_skip(in, 1);
    }
    rd_skip(in, rd_left(in));
    return false;
}

/* A damaged header is reported and costs only its own entry. */
static bool next_header(rd_reader *in, lha_header *header) {
    while (!accept_end(in)) {
        rd_fault fault;
        rd_reader attempt = rd_attempt(in, &fault);
        if (archives_lha_read_header(&attempt, header)) {
            return rd_seek(in, header->stream.offset);
        }
        rd_report(&attempt);
        find_header(in);
    }
    return false;
}

/* ---- Self-extractors ------------------------------------------------------------------------ */

static bool is_program(const rd_glimpse *file) {
    enum { SHORT_JUMP = 0xEB, NEAR_JUMP = 0xE9 };
    bool jumps = file->head[0] == SHORT_JUMP || file->head[0] == NEAR_JUMP;
    bool is_amiga = rd_head_has(file, 0, RD_LITERAL("\0\0\3\xF3"));
    bool is_x68000 = rd_head_has(file, 0, RD_LITERAL("HU\0\0"));
    return rd_head_has(file, 0, RD_LITERAL("MZ")) || is_amiga || is_x68000 ||
           rd_head_has(file, 0, RD_LITERAL(ATARI_PROGRAM)) ||
           (jumps && name_ends_with(file->name, ".COM"));
}

typedef enum chain_end { WITH_THE_FILE, BEFORE_OTHER_DATA, IN_DAMAGE } chain_end;

static chain_end follow_chain(rd_reader *in) {
    lha_header header;
    while (!accept_end(in)) {
        if (!archives_lha_read_header(in, &header) || !rd_skip(in, header.stream.packed_size)) {
            return in->fault->kind == RD_TRUNCATED ? WITH_THE_FILE : IN_DAMAGE;
        }
    }
    return unpadded_size(in) <= rd_tell(in) ? WITH_THE_FILE : BEFORE_OTHER_DATA;
}

/* Behind a program, the archive is the one that ends with the file. Any other is the program's own
 * data, or is stored in an archive of another kind. Only the Atari's has code behind it. */
static bool find_archive(rd_reader *in) {
    rd_reader stub = rd_slice(in, 0, rd_min(rd_size(in), STUB_MAX));
    bool is_atari = rd_accept(&stub, RD_LITERAL(ATARI_PROGRAM));
    while (find_header(&stub)) {
        rd_fault fault;
        rd_reader chain = rd_attempt(in, &fault);
        rd_seek(&chain, rd_tell(&stub));
        chain_end end = follow_chain(&chain);
        if (end != BEFORE_OTHER_DATA || is_atari) {
            return end != IN_DAMAGE && rd_seek(in, rd_tell(&stub));
        }
        rd_seek(&stub, rd_min(rd_tell(&chain), rd_size(&stub)));
    }
    return false;
}

/* ---- The format ----------------------------------------------------------------------------- */

static rd_grade probe(const rd_glimpse *file) {
    if (file->head_size < LHA_COMMON_SIZE) {
        return RD_NO;
    }
    if (archives_lha_is_likely(file->head)) {
        return RD_BY_MAGIC;
    }
    return is_program(file) ? RD_BY_STRUCTURE : RD_NO;
}

static bool confirm(rd_job *job) {
    rd_reader in = rd_input(job);
    return starts_like_header(&in) ? find_header(&in) : find_archive(&in);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    if (!starts_like_header(&in) && !find_archive(&in)) {
        rd_fail(&in, RD_CORRUPT, "the file holds no LHA archive");
    }
    lha_header header;
    for (uint32_t index = 0; next_header(&in, &header); index++) {
        if (is_link(&header) || !is_folder(&header)) {
            deliver(&in, &header, index);
        }
        if (archives_has_stream(&in, &header.stream)) {
            rd_skip(&in, header.stream.packed_size);
        }
    }
    rd_extent(job, rd_tell(&in));
}

RD_FORMAT(archives_lha_format, .id = "lha", .flags = RD_HAS_MEMBERS | RD_ARCHIVE,
          .description = "LHA, LHarc or LArc archive",
          .recognition = "a header with a method such as -lh5-, at the start or behind a program",
          .artifacts = ARCHIVE_ARTIFACTS, .memory = LZ_MEMORY, .probe = probe, .confirm = confirm,
          .decode = decode);
