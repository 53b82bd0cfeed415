/* A job's answer is a stream of records. The same bytes cross from a worker, pass within one
 * process, and lie in the cache, so one parser (reply.h) guards all three.
 *
 * A record is a record_header and `size` bytes, unaligned and in the machine's byte order. Strings
 * end in a NUL. Stored caches hold these layouts and numbers: add to them, never change them. */
#ifndef HOST_PROTOCOL_RECORDS_H
#define HOST_PROTOCOL_RECORDS_H

#include <retrodec/abi.h>

typedef enum record_type {
    RECORD_FORMAT = 1, /* the id of the format that takes the file */
    RECORD_RIVAL,      /* the id of another that claimed it with the same grade */
    RECORD_PALETTE,    /* an rd_palette, for the raw picture that begins next */
    RECORD_BEGIN,      /* an artifact_shape and a name */
    RECORD_DATA,       /* more bytes of the open artifact */
    RECORD_PATCH,      /* a uint64_t offset, and bytes that replace earlier ones */
    RECORD_END,        /* nothing: the open artifact is whole */
    RECORD_ABANDON,    /* nothing, or the fault_record of an entry or a member */
    RECORD_MISSING,    /* a companion's name, and what was left out */
    RECORD_OUTCOME,    /* a fault_record; always last */
    RECORD_MEMBER,     /* a member_note, for the entry or member that begins next */
    RECORD_ORIGIN,     /* an rd_point, for the picture that begins next */
    RECORD_TRAITS,     /* a uint32_t of TRAIT_ bits */
    RECORD_CONTAINER,  /* the id of the format that has read the file as an archive */
    RECORD_OPTION,     /* the key, as the user wrote it, of an option that the format took */
    RECORD_UNREAD,     /* a byte_range that the format does not account for */
    RECORD_CODE_PAGE,  /* a uint32_t, for the name of the entry that begins next */
    RECORD_PLAYED,     /* nothing: PLAYED_SECONDS more of music have been rendered */
    RECORD_EXTENT,     /* an extent, which is all the bytes of the entry that begins next */
    RECORD_VERDICT     /* a format's id, and why it took the file or left it */
} record_type;

typedef struct record_header {
    uint32_t type;
    uint32_t size;
} record_header;

enum {
    /* Beside rd_kind: a file of an archive, whose name is whatever the archive says. */
    KIND_ENTRY = 16,
    /* A hard link in an archive, whose bytes are the name of an earlier entry. */
    KIND_LINK,
    ENTRY_NAME_MAX = 2048,
    PLAYED_SECONDS = 10,
    /* The most that is handed over at once. No record is split between two such batches. */
    RECORD_BATCH_MAX = 256 * 1024
};

static inline bool kind_is_entry(uint32_t kind) {
    return kind == KIND_ENTRY || kind == KIND_LINK;
}

enum {
    TRAIT_PACKED = 1,        /* a lone member is the file itself, unpacked */
    TRAIT_WHOLE_GAME = 2,    /* the file is a game by itself */
    TRAIT_DEFERRED = 4,      /* a format would take the file, if no archive reader does */
    TRAIT_NEEDS_PLAYERS = 8, /* no result: the job must run again, with REQUEST_PLAYERS */
    TRAIT_GUESSED = 16,      /* its format was chosen by a rule that cannot be sure */
    TRAIT_UNMEASURED = 32    /* no carving rule is for its format */
};

typedef struct member_note {
    uint64_t size;          /* as its container states it */
    char format[RD_ID_MAX]; /* a hint, or empty */
} member_note;

typedef struct byte_range {
    uint64_t offset, size;
} byte_range;

/* A CD's sector: the data that it holds, and its size in a raw image. */
enum { SECTOR_DATA = 2048, SECTOR_RAW = 2352 };

/* Bytes that lie in the input as they are. */
typedef struct extent {
    uint64_t offset, size;
    uint64_t stride; /* 0, or SECTOR_RAW: each SECTOR_DATA bytes start so far after the last */
} extent;

/* Where in the input the extent has this byte of its own. */
static inline uint64_t extent_place(const extent *self, uint64_t at) {
    return self->offset +
           (self->stride != 0 ? at / SECTOR_DATA * self->stride + at % SECTOR_DATA : at);
}

/* Only the fields of its kind are set. */
typedef struct artifact_shape {
    uint32_t kind;
    uint32_t width, height, pixels, frame_ms;
    uint32_t rate, channels, bits;
    rd_aspect aspect;
} artifact_shape;

typedef struct fault_record {
    uint64_t offset;
    uint32_t kind;
    uint32_t halted; /* the host stopped the job, so that it has failed whatever it wrote */
    char message[RD_TEXT_MAX];
} fault_record;

#endif
