#include "gallery/own_page.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "output/manifest.h"

#define TITLE "<title>retrodec gallery</title>"

enum { HEAD_SIZE = 4096 };

bool gallery_is_there(int root) {
    char head[HEAD_SIZE];
    int page =
        openat(root, GALLERY_NAME, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    ssize_t size = page >= 0 ? TEMP_FAILURE_RETRY(pread(page, head, sizeof head, 0)) : 0;
    file_close(&page);
    return size > 0 && memmem(head, (size_t)size, TITLE, strlen(TITLE)) != NULL;
}
