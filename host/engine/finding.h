/* What became of one file, and its line in the manifest. */
#ifndef HOST_ENGINE_FINDING_H
#define HOST_ENGINE_FINDING_H

#include <jansson.h>

#include "cache/digest.h"
#include "engine/picture_notes.h"
#include "engine/scope.h"
#include "input/companions.h"
#include "protocol/reply.h"

typedef struct finding {
    uint64_t size;
    file_status status;
    char format[RD_ID_MAX];    /* empty if none */
    char container[RD_ID_MAX]; /* the plugin's format that read it as an archive */
    rd_fault fault;
    byte_range unread;
    bool is_cached;
    bool is_guessed;
    bool is_unopened;                 /* the chosen depth left what is in it undecoded */
    uint64_t inner_files, inner_size; /* of what is in it and is decoded next */
    bool has_digest;
    digest sha256;
    picture_notes pictures;
    json_t *matches;  /* in the DATs; NULL if the run has none */
    json_t *verdicts; /* NULL if the run asks for none */
    json_t *artifacts, *companions, *missing, *rivals, *options; /* NULL if there are none */
} finding;

/* Adds the damage of a later step to what is known. The first cause is the one that stays. */
void finding_add_fault(finding *self, const rd_fault *fault, file_status status);

/* Takes the format, the status and the notes of a finished job. */
void finding_take_reply(finding *self, const reply *answer, const companions *used);
void finding_take_verdicts(finding *self, const reply *answer);

/* A new object, or NULL if memory ran out. */
json_t *finding_line(const finding *self, const item *subject);

void finding_free(finding *self);

#endif
