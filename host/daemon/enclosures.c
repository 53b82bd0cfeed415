#include "daemon/enclosures.h"

#include "input/packer.h"

bool enclosures_open(enclosures *self, client_request *asked, rd_fault *fault) {
    packer files = {0};
    bool is_whole = true;
    for (size_t i = 0; i < asked->companion_count && is_whole; i++) {
        enclosure *file = &asked->companions[i];
        is_whole = packer_add(&files, file->name, file->bytes.data, file->bytes.size, fault);
        buffer_free(&file->bytes);
    }
    self->files = packer_finish(&files);
    region_init(&self->neighbours, &self->files, false, NULL);
    return is_whole;
}

void enclosures_close(enclosures *self) {
    region_free(&self->neighbours);
    folder_free(&self->files);
}
