#include "input/lone_file.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/fault.h"
#include "base/path.h"
#include "input/file_name.h"

bool lone_file_open(lone_file *self, const char *path, rd_fault *fault) {
    const char *name = path_name(path);
    char home[PATH_MAX];
    snprintf(home, sizeof home, "%.*s", (int)(name - path), path);
    *self = (lone_file){.name = file_name_clean(name)};
    region_init(&self->neighbours, &self->home, false, NULL);
    self->place = (standpoint){.home = &self->neighbours, .name = self->name};
    self->files = (companions){.subject = &self->bytes, .place = &self->place, .base = AT_FDCWD};
    return (self->name != NULL || fault_out_of_memory(fault)) &&
           input_open(&self->bytes, AT_FDCWD, path, fault) &&
           folder_on_disk(&self->home, AT_FDCWD, home, fault);
}

void lone_file_close(lone_file *self) {
    companions_close(&self->files);
    region_free(&self->neighbours);
    folder_free(&self->home);
    input_close(&self->bytes);
    free(self->name);
}
