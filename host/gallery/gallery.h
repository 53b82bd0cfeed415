/* The gallery: one page that shows what is in an output folder. A page opened from disk may not
 * read other files, so it carries the manifest's lines, and what else it needs to know of the
 * artifacts. The script in page/ does the rest. */
#ifndef HOST_GALLERY_GALLERY_H
#define HOST_GALLERY_GALLERY_H

#include "output/results.h"

/* Each writes the page in `root`, whose lock the caller holds. A failure leaves the old page, if
 * there was one. The first shows manifest.jsonl alone. */
bool gallery_write(int root, rd_fault *fault);
bool gallery_write_results(int root, const results *all, rd_fault *fault);

#endif
