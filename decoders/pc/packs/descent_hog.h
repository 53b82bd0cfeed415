/* Descent's HOG, as a companion. */
#ifndef DECODERS_PACKS_DESCENT_HOG_H
#define DECODERS_PACKS_DESCENT_HOG_H

#include <retrodec/plugin.h>

/* Gives the bytes of the entry of this name, in any letter case. False if there is none, or if the
 * HOG is damaged, which leaves a fault in `hog`. */
bool descent_hog_find(const rd_reader *hog, const char *name, rd_reader *bytes);

#endif
