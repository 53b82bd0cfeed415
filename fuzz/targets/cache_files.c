/* The files beside the cache's database. An input is taken for a note and for a frame's file. */
#include "base/file.h"
#include "cache/compressors.h"
#include "cache/frames.h"
#include "cache/linkage.h"
#include "cache/note.h"
#include "harness/scratch.h"
#include "harness/seeds.h"
#include "harness/verdict.h"
#include "protocol/records.h"
#include "support/put.h"
#include "targets/targets.h"

#define NOTE_NAME "note"

static const digest own_id = {{1}};
static const digest other_id = {{2}};

/* No input can have the seal that goes with this machine's files. */
static void check_note(int home, rd_span bytes) {
    scratch_add_file(home, NOTE_NAME, bytes);
    buffer words = {0};
    digest seal;
    VERIFY(!note_read(home, NOTE_NAME, &words, &seal) || words.size + sizeof seal == bytes.size);
    buffer_free(&words);
    VERIFY(linkage_recall(&(linkage){.home = home, .code = &own_id}, NOTE_NAME) == 0);
}

static bool take_records(void *context, rd_span records) {
    (void)context;
    VERIFY(records.size <= SHORT_RECORDS_MAX);
    return true;
}

static bool hits(const scratch *home, const digest *id, rd_span bytes) {
    int frames = scratch_add_folder(home, FRAMES_FOLDER);
    scratch_add_file(frames, digest_hex(id).chars, bytes);
    file_close(&frames);
    return frames_read(home->folder, (rd_span){0}, id, take_records, NULL);
}

static void check_files(rd_span bytes) {
    scratch home = scratch_make();
    check_note(home.folder, bytes);
    VERIFY(!hits(&home, &own_id, bytes) || !hits(&home, &other_id, bytes));
    scratch_remove(&home);
}

static buffer long_frame(void) {
    buffer records = {0};
    buffer piece = {0};
    buffer frame = {0};
    compressors zstd;
    compressors_init(&zstd);
    put_text(&records, "some records");
    VERIFY(compressors_pack(&zstd, &piece, &records));
    put_bytes(&frame, &(long_frame_head){LONG_FRAME_MAGIC, own_id}, sizeof(long_frame_head));
    put_le32(&frame, piece.size);
    put_and_free(&frame, piece);
    put_le32(&frame, 0);
    compressors_free(&zstd);
    buffer_free(&records);
    return frame;
}

static void write_seeds(const fuzz_target *target, const char *folder) {
    (void)target;
    buffer note = {0};
    put_bytes(&note, RD_LITERAL("12345678liba.so\0libb.so\0"));
    put_bytes(&note, &other_id, sizeof other_id);
    seed_add(folder, note);
    seed_add(folder, long_frame());
}

const fuzz_target cache_files_target = {
    .name = "cache-files", .family = "host", .check = check_files, .write_seeds = write_seeds};
