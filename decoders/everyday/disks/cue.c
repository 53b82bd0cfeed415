/* A CD as a CUE sheet and its BIN files. The audio tracks come out here; a data track is left to
 * its BIN, which is an archive. */
#include "cue_sheet.h"
#include "shared/names.h"

enum { PROBED_SIZE = 4096, FRAME_SIZE = 4 };

static rd_grade probe(const rd_glimpse *file) {
    rd_span head = {file->head, (size_t)rd_min(file->head_size, PROBED_SIZE)};
    return disks_cue_is_sheet(head) ? RD_BY_STRUCTURE : RD_NO;
}

static bool find_beside(rd_job *job, rd_reader *bin, rd_text name) {
    return rd_find(job, bin, (rd_search){.flags = RD_BESIDE | RD_AS_STORED, .name = name.chars});
}

/* People rename a sheet and its BIN together, and leave the old name in the text. */
static bool open_bin(rd_job *job, const cue_sheet *sheet, const cue_file *file, rd_reader *bin) {
    return find_beside(job, bin, file->name) ||
           (sheet->file_count == 1 && (find_beside(job, bin, name_with_extension(job, "bin")) ||
                                       find_beside(job, bin, name_with_extension(job, "img"))));
}

static void copy_swapped(rd_reader *in) {
    uint8_t samples[CUE_AUDIO_SECTOR];
    while (rd_more(in)) {
        size_t size = (size_t)rd_min(rd_left(in), sizeof samples);
        rd_bytes(in, samples, size);
        for (size_t i = 0; i + 1 < size; i += 2) {
            uint8_t high = samples[i];
            samples[i] = samples[i + 1];
            samples[i + 1] = high;
        }
        rd_write(in->job, samples, size);
    }
}

/* A track that is cut short keeps what is there. */
static void write_sound(const rd_reader *text, const rd_reader *bin, const cue_track *track) {
    uint64_t start = rd_min(track->start, rd_size(bin));
    uint64_t size = rd_min(track->end, rd_size(bin)) - start;
    bool is_cut = track->end == CUE_FILE_END ? size == 0 || size % CUE_AUDIO_SECTOR != 0
                                             : track->end > rd_size(bin);
    if (is_cut) {
        rd_damage(text, RD_TRUNCATED, "%s ends before track %u does", bin->source->name,
                  track->number);
    }
    if (size < FRAME_SIZE) {
        return;
    }
    rd_reader samples = rd_slice(bin, start, size - size % FRAME_SIZE);
    rd_begin_sound(bin->job, (rd_sound){.rate = 44100, .channels = 2, .bits = 16}, "track%02u.wav",
                   track->number);
    if (track->file->coding == CUE_BIG_ENDIAN) {
        copy_swapped(&samples);
    } else {
        rd_copy(&samples, rd_size(&samples));
    }
    rd_end_if_ok(&samples);
}

/* False if the file is missing. */
static bool write_tracks_of(const rd_reader *text, const cue_sheet *sheet, const cue_file *file) {
    if (file->coding == CUE_SOUND_FILE) {
        return true;
    }
    rd_reader bin;
    if (!open_bin(text->job, sheet, file, &bin)) {
        rd_damage(text, RD_MISSING_COMPANION, "%s is not beside it", file->name.chars);
        rd_missing(text->job, file->name.chars, "its tracks");
        return false;
    }
    for (size_t i = 0; i < sheet->track_count; i++) {
        const cue_track *track = &sheet->tracks[i];
        if (track->file == file && rd_name_matches(track->type.chars, "AUDIO")) {
            write_sound(text, &bin, track);
        }
    }
    return true;
}

static void write_info(const rd_reader *text, const cue_sheet *sheet) {
    rd_node info = rd_facts(text->job);
    rd_node tracks = rd_put_list(info, "tracks");
    for (size_t i = 0; i < sheet->track_count; i++) {
        const cue_track *track = &sheet->tracks[i];
        rd_node listed = rd_put_record(tracks, NULL);
        rd_put_number(listed, "number", track->number);
        rd_put_text(listed, "type", track->type.chars, track->type.length, RD_CP437);
        if (track->file == NULL) {
            rd_damage(text, RD_CORRUPT, "track %u has no INDEX 01", track->number);
        }
    }
    rd_save_facts(info, "info.json");
}

static void decode(rd_job *job) {
    cue_sheet *sheet = rd_allocate(job, sizeof *sheet);
    if (sheet == NULL) {
        return;
    }
    rd_reader text = rd_input(job);
    rd_fault fault;
    rd_reader lines = rd_attempt(&text, &fault);
    disks_cue_read(&lines, sheet);
    rd_report(&lines);
    bool has_any_file = false;
    for (size_t i = 0; i < sheet->file_count; i++) {
        has_any_file |= write_tracks_of(&text, sheet, &sheet->files[i]);
    }
    if (has_any_file && sheet->track_count > 0) {
        write_info(&text, sheet);
    }
}

RD_FORMAT(disks_cue_format, .id = "cd-cue",
          .description = "CUE sheet of a CD, with its audio tracks",
          .recognition = "a FILE line and after it a TRACK line in the first 4 KiB",
          .artifacts = "trackNN.wav for each audio track, and info.json",
          .memory = sizeof(cue_sheet) + RD_KIB, .probe = probe, .decode = decode);
