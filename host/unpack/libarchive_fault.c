#include "unpack/libarchive_fault.h"

#include <retrodec/bytes.h>
#include <stdlib.h>

#include "base/fault.h"
#include "unpack/causes.h"

static bool mentions(const char *message, const char *const *words) {
    while (*words != NULL && strcasestr(message, *words) == NULL) {
        words++;
    }
    return *words != NULL;
}

static bool codec_fault(rd_fault *fault, unsigned long id) {
    static const struct {
        unsigned long id;
        const char *name;
    } codecs[] = {
        {0x0A, "ARM64"},         {0x0B, "RISC-V"},     {0x020302, "Swap2"},    {0x020304, "Swap4"},
        {0x040109, "Deflate64"}, {0x04F71101, "zstd"}, {0x04F71102, "Brotli"}, {0x04F71104, "LZ4"},
    };
    for (size_t i = 0; i < RD_COUNT(codecs); i++) {
        if (codecs[i].id == id) {
            return fault_set(fault, RD_UNSUPPORTED, "the 7z codec %s is not supported",
                             codecs[i].name);
        }
    }
    return fault_set(fault, RD_UNSUPPORTED, "the 7z codec %lX is not supported", id);
}

/* libarchive gives most failures one error number, so only its words tell them apart. */
bool libarchive_fault(rd_fault *fault, struct archive *reader, const char *what) {
    static const char codec_id[] = "codec ID: ";
    static const char *const truncated[] = {"truncat",     "premature", "unexpected end",
                                            "failed (-5)", /* zlib wants more input */
                                            "no progress", /* and so does liblzma */
                                            NULL};
    static const char *const locked[] = {"passphrase", "encrypt", NULL};
    static const char *const unsupported[] = {"support", NULL};
    static const char *const too_large[] = {"allocate", "memory", NULL};
    const char *message = archive_error_string(reader);
    message = message != NULL ? message : "its data is damaged";
    const char *id = strstr(message, codec_id);
    if (id != NULL) {
        return codec_fault(fault, strtoul(id + strlen(codec_id), NULL, 16));
    }
    if (mentions(message, locked)) {
        return fault_set(fault, RD_UNSUPPORTED, CAUSE_PASSWORD);
    }
    rd_error kind = RD_CORRUPT;
    if (mentions(message, truncated)) {
        kind = RD_TRUNCATED;
        message = CAUSE_CUT;
    } else if (mentions(message, unsupported)) {
        kind = RD_UNSUPPORTED;
    } else if (mentions(message, too_large)) {
        kind = RD_LIMIT;
    }
    return fault_set(fault, kind, "%s: %.*s", what, (int)strcspn(message, "\n"), message);
}

void libarchive_clear_of_damage(rd_fault *fault, const char *format) {
    if (fault->kind == RD_CORRUPT) {
        *fault = (rd_fault){0};
        fault_set(fault, RD_UNSUPPORTED,
                  "it is a %s archive whose headers are undamaged, but have fields that are not "
                  "supported",
                  format);
    }
}
