#include "protocol/request.h"

#include <string.h>

const char *request_list_next(const char *item) {
    return item + strlen(item) + 1;
}

bool request_list_add(char list[REQUEST_LIST_MAX], const char *item) {
    size_t used = 0;
    while (list[used] != '\0') {
        used += strlen(list + used) + 1;
    }
    size_t size = strlen(item) + 1;
    if (size == 1 || used + size >= REQUEST_LIST_MAX) {
        return false;
    }
    memcpy(list + used, item, size);
    list[used + size] = '\0';
    return true;
}

const char *request_option_value(const char *item) {
    const char *sign = item + strcspn(item, "=");
    return sign + (*sign != '\0');
}

bool request_wants(const job_request *request, const char *format) {
    for (const char *id = request->only; *id != '\0'; id = request_list_next(id)) {
        if (strcmp(id, format) == 0) {
            return true;
        }
    }
    return request->only[0] == '\0';
}
