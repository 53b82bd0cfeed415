#include "library/rig.h"

#include <fcntl.h>
#include <string.h>

#include "base/file.h"

rig rig_open(uint32_t flags) {
    const retrodec_config config = {
        .struct_size = sizeof config, .flags = flags, .plugin_paths = LIST(ROGUE_PLUGIN)};
    retrodec_error error;
    rig self = {.library = retrodec_open(&config, &error)};
    assert_string_equal(error.message, "");
    self.session = retrodec_session_open(self.library);
    assert_non_null(self.session);
    return self;
}

void rig_close(rig *self) {
    retrodec_session_close(self->session);
    retrodec_close(self->library);
}

static bool gather(void *context, const retrodec_artifact *artifact, const void *bytes,
                   size_t size) {
    harvest *crop = context;
    if (crop->count++ == 0) {
        crop->first = *artifact;
        buffer_append(&crop->first_bytes, bytes, size);
        if (artifact->palette != NULL) {
            memcpy(crop->first_palette, artifact->palette, sizeof crop->first_palette);
        }
    }
    return buffer_append_string(&crop->all, artifact->name) &&
           buffer_append(&crop->all, bytes, size);
}

retrodec_request harvest_request(harvest *crop) {
    harvest_free(crop);
    return (retrodec_request){
        .struct_size = sizeof(retrodec_request), .context = crop, .artifact = gather};
}

bool harvests_match(const harvest *left, const harvest *right) {
    return left->count > 0 && left->all.size == right->all.size &&
           memcmp(left->all.data, right->all.data, left->all.size) == 0;
}

void harvest_free(harvest *crop) {
    buffer_free(&crop->all);
    buffer_free(&crop->first_bytes);
    *crop = (harvest){0};
}

buffer read_whole(const char *path) {
    buffer bytes = {0};
    int file = open(path, O_RDONLY | O_CLOEXEC);
    assert_true(file_read_rest(file, &bytes, INT32_MAX));
    file_close(&file);
    return bytes;
}

retrodec_input rogue(const char *order) {
    return retrodec_memory(order, strlen(order), NULL);
}

void assert_failure(const retrodec_result *result, retrodec_error_kind kind, const char *words) {
    if (strstr(result->error.message, words) == NULL) {
        fail_msg("\"%s\" lacks \"%s\"", result->error.message, words);
    }
    assert_int_equal(result->status, RETRODEC_FAILED);
    assert_int_equal(result->error.kind, kind);
}
