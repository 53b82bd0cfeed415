#include "gallery/gallery.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/fault.h"
#include "base/file.h"
#include "gallery/page.h"
#include "output/draft.h"
#include "output/manifest.h"

/* Only `<` means anything to HTML inside a script element. JSON has it only within strings, where
 * this stands for it. */
static const char LESS_THAN[] = "\\u003c";

enum { LESS_THAN_SIZE = sizeof LESS_THAN - 1, PIECE_SIZE = 8192 };

typedef struct page_file {
    int file;
    uint64_t size;
} page_file;

static bool append(page_file *page, const char *text, size_t size) {
    uint64_t end = page->size;
    page->size += size;
    return file_write_at(page->file, end, text, size);
}

static bool append_escaped(page_file *page, const char *piece, size_t size) {
    char escaped[PIECE_SIZE * LESS_THAN_SIZE];
    size_t length = 0;
    for (size_t i = 0; i < size; i++) {
        if (piece[i] == '<') {
            memcpy(escaped + length, LESS_THAN, LESS_THAN_SIZE);
            length += LESS_THAN_SIZE;
        } else {
            escaped[length++] = piece[i];
        }
    }
    return append(page, escaped, length);
}

static bool append_manifest(page_file *page, int lines) {
    char piece[PIECE_SIZE];
    ssize_t size = 0;
    while ((size = TEMP_FAILURE_RETRY(read(lines, piece, sizeof piece))) > 0) {
        if (!append_escaped(page, piece, (size_t)size)) {
            return false;
        }
    }
    return size == 0;
}

/* On failure errno says why. */
static bool write_page(int root, int lines) {
    draft whole;
    if (!draft_begin(&whole, root, GALLERY_NAME, 0)) {
        return false;
    }
    page_file page = {.file = whole.file};
    if (append(&page, gallery_page_head, strlen(gallery_page_head)) &&
        append_manifest(&page, lines) &&
        append(&page, gallery_page_tail, strlen(gallery_page_tail))) {
        return draft_finish(&whole);
    }
    draft_discard(&whole);
    return false;
}

bool gallery_write(int root, rd_fault *fault) {
    int lines = openat(root, MANIFEST_NAME, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
    if (lines < 0) {
        return fault_from_errno(fault, "cannot read the manifest for the gallery");
    }
    bool is_whole = write_page(root, lines) ||
                    fault_from_errno(fault, "cannot write " GALLERY_NAME " in the output folder");
    file_close(&lines);
    return is_whole;
}
