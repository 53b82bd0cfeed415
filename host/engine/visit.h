/* Deals with one item of the agenda: enters it if it is a folder, or else opens and examines it. */
#ifndef HOST_ENGINE_VISIT_H
#define HOST_ENGINE_VISIT_H

#include <sys/stat.h>

#include "engine/examine.h"

enum { OWN_FOLDERS = 2 }; /* the output and the cache */

/* For one thread. */
typedef struct visitor {
    examiner tools;
    const struct stat *own_folders; /* walks pass these over; zeroed where there is none */
    folder beside_root;             /* where the last root's companions are looked for */
} visitor;

typedef struct visit_result {
    bool has_finding; /* false for a folder, and for what is left to another shard */
    finding found;
    scope *inner; /* more to do, or NULL */
    rd_fault fatal;
} visit_result;

visit_result visit(visitor *self, item *subject, scope *within, const entry *file);

#endif
