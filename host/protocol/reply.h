/* Reads a job's records, trusting none of them, and passes its artifacts on. */
#ifndef HOST_PROTOCOL_REPLY_H
#define HOST_PROTOCOL_REPLY_H

#include "base/buffer.h"
#include "base/name_set.h"
#include "protocol/records.h"
#include "protocol/request.h"

typedef enum file_status {
    STATUS_OK,
    STATUS_PARTIAL,
    STATUS_FAILED,
    STATUS_UNKNOWN,
    STATUS_COUNT
} file_status;

const char *status_name(file_status status);

typedef struct artifact_head {
    artifact_shape shape;
    const char *name;          /* checked, unless it is an archive's entry */
    const rd_palette *palette; /* of a raw indexed picture */
    const rd_point *origin;    /* of a sprite that has one */
    const member_note *note;   /* of an entry or a member */
    const extent *place;       /* of an entry whose bytes will not be written; within the input */
} artifact_head;

/* Where artifacts go. A function that fails sets the fault, which ends the job. */
typedef struct artifact_sink {
    void *context;
    bool (*begin)(void *context, const artifact_head *head, rd_fault *fault);
    /* The offset is the artifact's size so far, or less when a header is patched. The bytes may
     * lie in memory that a worker can still change: copy them before looking at them. */
    bool (*write)(void *context, uint64_t offset, const uint8_t *bytes, size_t size,
                  rd_fault *fault);
    bool (*end)(void *context, rd_fault *fault);
    /* Follows each begin that succeeded and has had no end. Only what is a file itself, an entry
     * or a member, can have a cause. */
    void (*abandon)(void *context, const rd_fault *cause);
} artifact_sink;

typedef struct reply {
    /* The result. Messages and missing names are a plugin's bytes, in no certain encoding. */
    char format[RD_ID_MAX];    /* empty if none took the file */
    char container[RD_ID_MAX]; /* the plugin's format, if that has read an archive */
    uint32_t traits;           /* TRAIT_ bits */
    byte_range unread;
    rd_fault fault;
    bool halted;
    bool finished;
    uint64_t kept;   /* artifacts */
    buffer rivals;   /* strings */
    buffer options;  /* strings: the keys that were used */
    buffer missing;  /* pairs of strings: a name, and what was left out */
    buffer verdicts; /* likewise: a format, and why it took the file or left it */

    /* Optional, and set after the start: the bytes of the companions that the job has opened, as
     * counted by whoever opens them. */
    const uint64_t *companion_size;

    /* The parser's own. */
    const job_request *request;
    artifact_sink sink;
    name_set names; /* of the artifacts that were kept */
    char open_name[RD_TEXT_MAX];
    struct {
        rd_palette palette;
        rd_point origin;
        bool has_origin;
        member_note note;
        uint32_t code_page;
        extent place; /* empty if it has none */
    } next;           /* what is known of the artifact that begins next */
    bool is_open;
    uint64_t open_size;
    uint64_t closed;    /* artifacts, abandoned ones too */
    uint64_t delivered; /* how many of those the sink saw in an earlier attempt */
    uint64_t stream_size;
    uint64_t seconds_played;
} reply;

void reply_start(reply *answer, const job_request *request, artifact_sink sink);

/* The limit in force for the job by now. */
uint64_t reply_limit(const reply *answer, limit_id id);

/* Takes one batch of whole records. False if the job has halted, with the cause in the fault. */
bool reply_feed(reply *answer, const uint8_t *batch, size_t size);

/* Ends the job from outside, as `failed` with this cause. */
void reply_halt(reply *answer, const rd_fault *cause);

/* Gets ready for the same job to run again. What the sink already has is not sent twice. */
void reply_retry(reply *answer);

file_status reply_status(const reply *answer);

void reply_free(reply *answer);

#endif
