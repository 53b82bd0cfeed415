/* Deals with one item of the agenda: enters it if it is a folder, or else opens and examines it. */
#ifndef HOST_ENGINE_VISIT_H
#define HOST_ENGINE_VISIT_H

#include "engine/examine.h"
#include "engine/link_counts.h"

/* For one thread. */
typedef struct visitor {
    examiner tools;
    size_t thread;
    neighbourhoods *roots_homes; /* the run's */
    link_counts *linked;         /* likewise */
} visitor;

typedef struct visit_result {
    bool has_finding;   /* false for a folder, and for what is excluded or left to another shard */
    bool is_lost_input; /* a shard cannot open one of the paths that it was given */
    finding found;
    scope *inner; /* more to do, or NULL */
    rd_fault fatal;
} visit_result;

/* `ahead` is NULL, or has the bytes that visit_read_ahead gave. */
visit_result visit(visitor *self, item *subject, scope *within, const entry *file,
                   const convoy_job *ahead);

/* Whether a visit will not read this file, since it is excluded or another shard's. */
bool visit_passes_over(const visitor *self, scope *within, const entry *file);

/* Reads a whole file of at most `size` bytes, and gives its size there. False for all that is not
 * such a file or cannot be read, which its visit then deals with. */
bool visit_read_ahead(const visitor *self, const scope *within, const entry *file, uint8_t *target,
                      size_t *size);

#endif
