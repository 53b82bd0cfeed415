/* What a worker is asked to do with one file. It holds no pointer, so it can cross processes. */
#ifndef HOST_PROTOCOL_REQUEST_H
#define HOST_PROTOCOL_REQUEST_H

#include "protocol/limits.h"

typedef enum job_task {
    TASK_DECODE,
    TASK_IDENTIFY,      /* only name the format */
    TASK_MEMBERS,       /* name the format, and write its members but nothing else */
    TASK_CARVE,         /* cut out embedded files; behind the file's own end, if it has a format */
    TASK_CATALOG,       /* describe every format in catalog.json; there is no input */
    TASK_UNPACK,        /* write the entries of an archive */
    TASK_SNIFF_ARCHIVE, /* only say whether it is an archive */
    TASK_UNWRAP,        /* as TASK_MEMBERS, but only an RD_PACKED format may take the file */
    TASK_IMAGE,         /* write only the plain image of a whole game: see RD_IMAGE_PLACE */
    TASK_PARSE_DAT,     /* turn a DAT into the records of protocol/dat_records.h */
    TASK_ANIMATE        /* write only FOLDER.png, an APNG, for each folder of frames */
} job_task;

enum {
    REQUEST_NO_RENDER = 1,
    REQUEST_RAW = 2,      /* bare pixels and samples instead of PNG and WAV */
    REQUEST_PORTABLE = 4, /* hide the CPU's vector features */
    /* The caller reads archives: RD_ARCHIVE formats give entries and not members, and RD_DEFERS
     * formats stand back, unless the caller insists. */
    REQUEST_ARCHIVES = 8,
    REQUEST_INSIST = 16,
    REQUEST_UNOPENED = 32,    /* of an archive, only say that it is one */
    REQUEST_NAMES_ONLY = 64,  /* entries and members come without their bytes */
    REQUEST_PLAYERS = 128,    /* it goes to the worker that plays songs */
    REQUEST_EXTENTS = 256,    /* an entry may come as its place in the input */
    REQUEST_GUESS = 512,      /* also probe the RD_GUESSES formats */
    REQUEST_EXPLAIN = 1024,   /* say why formats took the file or left it */
    REQUEST_TRUE_COLOR = 2048 /* animations are RGBA, so that their palettes may change */
};

enum {
    FILE_NAME_MAX = 768, /* 255 characters of code page 437 in UTF-8, and a NUL */
    REQUEST_LIST_MAX = 1024
};

/* The format that an archive reports. */
#define ARCHIVE_FORMAT "archive"

typedef struct job_request {
    uint32_t task;   /* job_task */
    uint32_t flags;  /* REQUEST_ bits */
    uint32_t window; /* not 0: lend input in windows this small, to show that nothing changes */
    uint32_t wanted; /* not 0: of the entries or members, write only this one, counted from 1 */
    uint64_t size;
    uint64_t unread; /* for carving: where the bytes start that the file's format left, or 0 */
    limits limits;
    char name[FILE_NAME_MAX];
    char format[RD_ID_MAX];         /* empty: detect it */
    char hint[RD_ID_MAX];           /* what its container takes it for, or empty */
    char only[REQUEST_LIST_MAX];    /* a list of format ids; empty: all */
    char options[REQUEST_LIST_MAX]; /* a list of KEY=VALUE and ID.KEY=VALUE */
} job_request;

/* A list is strings one after another, ended by an empty one. False if the item does not fit. */
bool request_list_add(char list[REQUEST_LIST_MAX], const char *item);

/* for (const char *item = list; *item != '\0'; item = request_list_next(item)) */
const char *request_list_next(const char *item);

/* What follows the `=` of an item of the options. */
const char *request_option_value(const char *item);

/* Whether the request's `only` list lets this format through. */
bool request_wants(const job_request *request, const char *format);

/* Whether the request asks for the bytes of the entry or member with this number, from 1. */
static inline bool request_wants_bytes(const job_request *request, uint32_t number) {
    return (request->flags & REQUEST_NAMES_ONLY) == 0 &&
           (request->wanted == 0 || request->wanted == number);
}

static inline bool task_is_for_archives(uint32_t task) {
    return task == TASK_UNPACK || task == TASK_SNIFF_ARCHIVE;
}

#endif
