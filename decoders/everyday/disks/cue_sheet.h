/* The text of a CUE sheet: which bytes of which files are a CD's tracks. */
#ifndef DECODERS_DISKS_CUE_SHEET_H
#define DECODERS_DISKS_CUE_SHEET_H

#include <retrodec/plugin.h>

enum { CUE_TRACKS_MAX = 99, CUE_AUDIO_SECTOR = 2352 };

#define CUE_FILE_END UINT64_MAX

typedef enum cue_coding { CUE_LITTLE_ENDIAN, CUE_BIG_ENDIAN, CUE_SOUND_FILE } cue_coding;

typedef struct cue_file {
    rd_text name; /* without folders */
    cue_coding coding;
} cue_file;

typedef struct cue_track {
    uint32_t number, sector_size;
    rd_text type;
    const cue_file *file; /* NULL if it has no INDEX 01 */
    uint64_t start, end;  /* in that file; the end may be CUE_FILE_END */
} cue_track;

typedef struct cue_sheet {
    size_t file_count, track_count;
    cue_file files[CUE_TRACKS_MAX + 1]; /* the gap before the first track may have its own */
    cue_track tracks[CUE_TRACKS_MAX];
} cue_sheet;

/* Whether the text has a FILE line and after it a TRACK line. */
bool disks_cue_is_sheet(rd_span text);

/* Fills a zeroed sheet. After a fault it has the tracks whose ends were known by then. */
void disks_cue_read(rd_reader *in, cue_sheet *sheet);

#endif
