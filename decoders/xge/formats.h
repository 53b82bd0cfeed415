/* XGE, the game library of the 386Power DOS extender. No real file has been seen: what a comment
 * here calls assumed is our reading of the library's documents, and is written in one place. */
#ifndef DECODERS_XGE_FORMATS_H
#define DECODERS_XGE_FORMATS_H

#include <retrodec/plugin.h>

extern const rd_format xge_cbf_format;
extern const rd_format xge_tbf_format;
extern const rd_format xge_tmf_format;
extern const rd_format xge_xvd_format;

#endif
