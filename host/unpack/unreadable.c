/* Archives of which no reader gets an entry, but which can be told for what they are. */
#include <fnmatch.h>
#include <stdio.h>

#include "base/fault.h"
#include "unpack/causes.h"
#include "unpack/libarchive_fault.h"
#include "unpack/libarchive_walk.h"
#include "unpack/rar5_header.h"
#include "unpack/readers.h"
#include "unpack/seven_zip.h"

#define LATER_VOLUME "it is a later volume of a %s archive, and volumes are not joined"

static void ask_libarchive(stream *in, entry_writer *out, int format, rd_fault *fault) {
    walk attempt = {.in = in, .out = out, .reader = archive_read_new()};
    archive_read_support_format_by_code(attempt.reader, format);
    if (!walk_begin(&attempt) && archive_errno(attempt.reader) != 0) {
        libarchive_fault(fault, attempt.reader, "its list of entries cannot be read");
    }
    archive_read_free(attempt.reader);
}

static void explain_7z(stream *in, entry_writer *out, const uint8_t *head, rd_fault *fault) {
    seven_zip_state state = seven_zip_examine(in, head);
    if (state == SEVEN_ZIP_BAD_HEAD) {
        fault_set(fault, RD_CORRUPT, "it is a 7z archive whose header is damaged or unfinished");
    } else if (state == SEVEN_ZIP_NO_LIST) {
        fault_set(fault, RD_TRUNCATED,
                  "it is a 7z archive without its list of entries: it is cut short, or the first "
                  "of several volumes");
    } else {
        ask_libarchive(in, out, ARCHIVE_FORMAT_7ZIP, fault);
    }
    if (state == SEVEN_ZIP_WHOLE_LIST) {
        libarchive_clear_of_damage(fault, "7z");
    }
}

static void explain_rar5(stream *in, entry_writer *out, rd_fault *fault) {
    static cursor from;
    cursor_start(&from, in);
    rar5_facts facts = rar5_next_entry(&from);
    if (facts.is_locked) {
        fault_set(fault, RD_UNSUPPORTED, CAUSE_PASSWORD);
    } else if (facts.is_later_volume) {
        fault_set(fault, RD_UNSUPPORTED, LATER_VOLUME, "RAR");
    } else {
        ask_libarchive(in, out, ARCHIVE_FORMAT_RAR_V5, fault);
    }
    if (!facts.is_damaged) {
        libarchive_clear_of_damage(fault, "RAR 5");
    }
}

static void explain_signature(stream *in, entry_writer *out, rd_fault *fault) {
    enum { AT_OLD_RAR_SIZE = 4, OLD_RAR_HEADER = 7 };
    uint8_t head[SEVEN_ZIP_HEAD_SIZE];
    if (!stream_read_at(in, 0, head, sizeof head)) {
        return;
    }
    if (memcmp(head, SEVEN_ZIP_SIGNATURE, strlen(SEVEN_ZIP_SIGNATURE)) == 0) {
        explain_7z(in, out, head, fault);
    } else if (memcmp(head, RAR5_SIGNATURE, sizeof RAR5_SIGNATURE) == 0) {
        explain_rar5(in, out, fault);
    } else if (memcmp(head, "RE~^", 4) == 0 && rd_le16(head + AT_OLD_RAR_SIZE) >= OLD_RAR_HEADER) {
        fault_set(fault, RD_UNSUPPORTED, "archives of RAR 1.4 and earlier are not supported");
    }
}

/* Its end record, if it has no comment, has the number of the volume. */
static bool is_last_zip_volume(const stream *in) {
    enum { END_SIZE = 22, AT_VOLUME = 4, AT_COMMENT_SIZE = 20 };
    uint8_t end[END_SIZE];
    return stream_read_at(in, in->size - END_SIZE, end, sizeof end) &&
           memcmp(end, "PK\5\6", 4) == 0 && rd_le16(end + AT_VOLUME) != 0 &&
           rd_le16(end + AT_COMMENT_SIZE) == 0;
}

static bool is_named(const char *name, const char *pattern) {
    return fnmatch(pattern, name, FNM_CASEFOLD) == 0;
}

/* A game's own file may end in .Z01 too, so the zip must lie beside it. */
static bool is_middle_zip_volume(const stream *in, const char *name) {
    companion_query last = {.flags = RD_BESIDE};
    companion_match found;
    if (!is_named(name, "*.z[0-9][0-9]")) {
        return false;
    }
    snprintf(last.name, sizeof last.name, "%.*s.zip", (int)(strrchr(name, '.') - name), name);
    return in->files->open(in->files->context, &last, &found);
}

/* These volumes are bare pieces of a file, with no header to know them by. */
static void explain_piece(const stream *in, const char *name, rd_fault *fault) {
    if (is_named(name, "*.7z.[0-9][0-9][0-9]")) {
        fault_set(fault, RD_UNSUPPORTED, LATER_VOLUME, "7z");
    } else if (is_named(name, "*.zip.[0-9][0-9][0-9]") || is_middle_zip_volume(in, name) ||
               is_last_zip_volume(in)) {
        fault_set(fault, RD_UNSUPPORTED, LATER_VOLUME, "zip");
    }
}

bool unpack_unreadable(stream *in, entry_writer *out) {
    explain_signature(in, out, &out->fault);
    explain_piece(in, out->request->name, &out->fault);
    if (out->fault.kind == RD_OK) {
        return false;
    }
    if (!entries_announce(out)) {
        out->fault = (rd_fault){0};
    }
    return true;
}
