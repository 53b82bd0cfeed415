/* All that a format's test file needs. docs/contributing.md shows such a file. */
#ifndef TESTS_SUPPORT_KIT_H
#define TESTS_SUPPORT_KIT_H

#include "support/art_files.h"
#include "support/carving.h"
#include "support/corpus.h"
#include "support/decode.h"
#include "support/ends.h"
#include "support/members.h"
#include "support/variants.h"

#endif
