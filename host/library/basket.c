#include "library/basket.h"

#include <stdlib.h>
#include <string.h>

typedef struct kept_artifact {
    retrodec_kept shown; /* first, so that its address is that of the whole */
    retrodec_artifact artifact;
    char name[];
} kept_artifact;

static void free_kept(const retrodec_kept *kept) {
    if (kept != NULL) {
        free((void *)kept->bytes);
        free((void *)kept);
    }
}

static const retrodec_kept **list_of(const basket *self) {
    return (const retrodec_kept **)(void *)self->kept.data;
}

static bool add_to_list(basket *self, const retrodec_kept *kept) {
    return buffer_append(&self->kept, &kept, sizeof(const retrodec_kept *));
}

/* The bytes are the checker's, and are taken from it: they may be a gibibyte. */
static bool keep(void *context, const retrodec_artifact *artifact, const void *bytes, size_t size) {
    (void)bytes;
    basket *self = context;
    size_t name_size = strlen(artifact->name) + 1;
    kept_artifact *kept = malloc(sizeof *kept + name_size);
    if (kept == NULL || !buffer_reserve(&self->checker.bytes, size == 0) ||
        !add_to_list(self, &kept->shown)) {
        free(kept);
        return false;
    }
    kept->shown = (retrodec_kept){&kept->artifact, self->checker.bytes.data, size};
    kept->artifact = *artifact;
    kept->artifact.name = memcpy(kept->name, artifact->name, name_size);
    kept->artifact.palette = NULL;
    self->checker.bytes = (buffer){0};
    return true;
}

artifact_sink basket_sink(basket *self) {
    self->request = (retrodec_request){.context = self, .artifact = keep};
    self->checker.request = &self->request;
    return handover_sink(&self->checker);
}

retrodec_file *basket_empty(basket *self, const json_t *line, const char *on_disk) {
    retrodec_file *file = malloc(sizeof *file);
    if (file == NULL || self->checker.is_stopped || !add_to_list(self, NULL)) {
        free(file);
        return NULL;
    }
    *file = (retrodec_file){.line = json_dumps(line, JSON_COMPACT),
                            .on_disk = on_disk != NULL ? strdup(on_disk) : NULL,
                            .artifacts = list_of(self)};
    self->kept = (buffer){0};
    if (file->line == NULL || (on_disk != NULL && file->on_disk == NULL)) {
        retrodec_file_free(file);
        return NULL;
    }
    return file;
}

void basket_free(basket *self) {
    for (size_t i = 0; i < self->kept.size / sizeof(const retrodec_kept *); i++) {
        free_kept(list_of(self)[i]);
    }
    buffer_free(&self->kept);
    handover_free(&self->checker);
}

void retrodec_file_free(retrodec_file *file) {
    if (file == NULL) {
        return;
    }
    for (const retrodec_kept *const *kept = file->artifacts; *kept != NULL; kept++) {
        free_kept(*kept);
    }
    free((void *)file->artifacts);
    free((void *)file->on_disk);
    free((void *)file->line);
    free(file);
}
