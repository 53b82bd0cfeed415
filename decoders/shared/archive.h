/* For formats that are shown as folders. */
#ifndef DECODERS_SHARED_ARCHIVE_H
#define DECODERS_SHARED_ARCHIVE_H

#define ARCHIVE_ARTIFACTS "none: its entries are decoded in turn, and --extract writes them"

#endif
