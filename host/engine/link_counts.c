#include "engine/link_counts.h"

#include "base/fault.h"

enum { ROUTES_MAX = 256 };

bool link_counts_add(link_counts *self, const struct stat *folder_facts, rd_fault *fault) {
    const uint64_t identity[] = {folder_facts->st_dev, folder_facts->st_ino};
    const char *key = (const char *)identity;
    pthread_mutex_lock(&self->lock);
    self->counts = self->counts != NULL ? self->counts : json_object();
    json_int_t count = json_integer_value(json_object_getn(self->counts, key, sizeof identity)) + 1;
    bool is_counted =
        json_object_setn_new_nocheck(self->counts, key, sizeof identity, json_integer(count)) == 0;
    pthread_mutex_unlock(&self->lock);
    if (!is_counted) {
        return fault_out_of_memory(fault);
    }
    return count <= ROUTES_MAX ||
           fault_set(fault, RD_LIMIT, "links within links lead to this folder more than %d times",
                     ROUTES_MAX);
}

void link_counts_free(link_counts *self) {
    json_decref(self->counts);
    pthread_mutex_destroy(&self->lock);
}
