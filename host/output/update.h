/* --update: a run's lines go to a hidden journal, and join the manifest in one step at its end. So
 * the manifest never loses a line, and a killed run's journal is joined by the next update.
 *
 * The caller holds the folder's lock. */
#ifndef HOST_OUTPUT_UPDATE_H
#define HOST_OUTPUT_UPDATE_H

#include "base/name_set.h"
#include "output/manifest.h"
#include "output/tree.h"

/* Opens the journal in place of the manifest. It fails now if the manifest cannot be read. */
bool update_begin(manifest *journal, tree_root root, rd_fault *fault);

/* Joins the closed journal. An earlier line gives way if the journal has its path, or if it lies in
 * one of the `inputs`, which are those that the run has gone through whole; NULL stands for the
 * journal's own files. Its artifacts are then removed, unless a line that stays lists them. */
bool update_finish(tree_root root, const name_set *inputs, rd_fault *fault);

/* For a run that starts the manifest afresh. */
void update_forget(tree_root root);

#endif
