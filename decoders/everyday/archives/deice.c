/* id Software's DEICE: NAME.DAT is a text that states a size, and NAME.1, NAME.2 and so on are a
 * self-extractor of that size, cut to fit disks. The text delivers it, and a piece nothing. */
#include "shared/archive.h"
#include "shared/names.h"
#include "shared/text.h"
#include "volumes.h"

#define FIRST_KEY "PATH="

enum { FIRST_LINE_MAX = 256, DIGITS_MAX = 10, PIECES_MAX = 99 };

static bool is_piece_name(const char *name) {
    return name_ends_with(name, ".#") || name_ends_with(name, ".##");
}

static rd_text piece_name(const rd_job *job, unsigned number) {
    return name_with_extension(job, rd_print("%u", number).chars);
}

/* The size that the text states, or 0 if it is not DEICE's. */
static uint64_t read_size(rd_reader in) {
    if (!rd_accept(&in, RD_LITERAL(FIRST_KEY))) {
        return 0;
    }
    while (rd_more(&in) && rd_tell(&in) < FIRST_LINE_MAX && rd_u8(&in) != '\n') {
    }
    if (!rd_accept(&in, RD_LITERAL("SIZE="))) {
        return 0;
    }
    uint64_t size = 0;
    for (int i = 0; i < DIGITS_MAX && rd_more(&in); i++) {
        char digit = (char)rd_u8(&in);
        if (!is_digit(digit)) {
            break;
        }
        size = size * 10 + (unsigned)(digit - '0');
    }
    return size;
}

/* Opens the pieces and gives their number. The reader fails unless they make up just this size. */
static unsigned open_pieces(const rd_reader *attempt, uint64_t size, rd_reader *pieces) {
    unsigned long long total = 0;
    unsigned count = 0;
    for (; total < size && count < PIECES_MAX; count++) {
        rd_text name = piece_name(attempt->job, count + 1);
        if (!archives_open_volume(attempt->job, &pieces[count], name.chars)) {
            rd_fail(attempt, RD_MISSING_COMPANION,
                    "%s is missing, and the pieces before it have %llu of %llu bytes", name.chars,
                    total, (unsigned long long)size);
            return 0;
        }
        total += rd_size(&pieces[count]);
    }
    if (total != size) {
        rd_fail(attempt, RD_CORRUPT, "its pieces have %llu bytes, not %llu", total,
                (unsigned long long)size);
    }
    return count;
}

/* Whether the input is a piece of a whole set. Those of a broken one are left to other readers. */
static bool is_delivered_piece(rd_job *job) {
    rd_reader text;
    if (!is_piece_name(rd_name(job)) ||
        !archives_open_volume(job, &text, name_with_extension(job, "DAT").chars)) {
        return false;
    }
    rd_reader pieces[PIECES_MAX];
    unsigned count = open_pieces(&text, read_size(text), pieces);
    for (unsigned i = 1; i <= count && rd_ok(&text); i++) {
        if (rd_name_matches(rd_extension(rd_name(job)), rd_print("%u", i).chars)) {
            return true;
        }
    }
    return false;
}

static void join_pieces(const rd_reader *in, uint64_t size) {
    rd_fault fault;
    rd_reader attempt = rd_attempt(in, &fault);
    rd_reader pieces[PIECES_MAX];
    unsigned count = open_pieces(&attempt, size, pieces);
    for (unsigned i = 0; i < count && rd_ok(&attempt); i++) {
        pieces[i].fault = &fault;
        rd_copy(&pieces[i], rd_size(&pieces[i]));
        archives_blame_volumes(&pieces[i], 1);
    }
    rd_close_member(&attempt);
}

/* The first piece starts as the self-extractor does, and must be taken before a reader of that. */
static rd_grade probe(const rd_glimpse *file) {
    bool fits = rd_head_has(file, 0, RD_LITERAL(FIRST_KEY)) || is_piece_name(file->name);
    return fits ? RD_BY_MAGIC : RD_NO;
}

static bool confirm(rd_job *job) {
    return read_size(rd_input(job)) > 0 || is_delivered_piece(job);
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    uint64_t size = read_size(in);
    rd_text name = name_with_extension(job, "EXE");
    rd_member member = {
        .flags = RD_NO_FOLDERS, .name = name.chars, .name_size = name.length, .size = size};
    if (size == 0 && !is_delivered_piece(job)) {
        rd_fail(&in, RD_CORRUPT, "it neither states a size nor is a piece of a whole set");
    } else if (size > 0 && rd_open_member(job, member)) {
        join_pieces(&in, size);
    }
}

RD_FORMAT(archives_deice_format, .id = "deice", .flags = RD_HAS_MEMBERS | RD_ARCHIVE,
          .description = "DEICE installer set",
          .recognition = "a text that starts with PATH= and SIZE= lines, or a piece beside it",
          .artifacts = ARCHIVE_ARTIFACTS, .probe = probe, .confirm = confirm, .decode = decode);
