/* The gallery: one page that shows a run's results. A page opened from disk may not read other
 * files, so it carries its own copy of the manifest. The script in page/ does the rest. */
#ifndef HOST_GALLERY_GALLERY_H
#define HOST_GALLERY_GALLERY_H

#include <retrodec/abi.h>

/* Writes the page beside the finished manifest in `root`, whose lock the caller holds. A failure
 * leaves the old page, if there was one. */
bool gallery_write(int root, rd_fault *fault);

#endif
