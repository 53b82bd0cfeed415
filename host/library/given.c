#include "library/given.h"

#include "base/fault.h"
#include "runtime/registry.h"

bool given_struct(void *copy, size_t size, const void *given, rd_fault *fault) {
    uint32_t given_size = 0;
    memset(copy, 0, size);
    if (given == NULL) {
        return true;
    }
    memcpy(&given_size, given, sizeof given_size);
    if (given_size < sizeof given_size) {
        return fault_set(fault, RD_BAD_OPTION, "a struct's struct_size is not set");
    }
    for (size_t i = size; i < given_size; i++) {
        if (((const uint8_t *)given)[i] != 0) {
            return fault_set(fault, RD_BAD_OPTION,
                             "a struct uses a field that libretrodec " RETRODEC_VERSION " lacks");
        }
    }
    copy_sized_struct(copy, size, given);
    return true;
}

bool given_flags(uint32_t flags, uint32_t known, rd_fault *fault) {
    return (flags & ~known) == 0 ||
           fault_set(fault, RD_BAD_OPTION, "libretrodec " RETRODEC_VERSION " has no flag 0x%x",
                     flags & ~known);
}

given_option given_option_split(const char *text) {
    size_t length = strcspn(text, "=");
    given_option option = {.value = text[length] == '=' ? text + length + 1 : NULL};
    memcpy(option.name, text, (size_t)rd_min(length, sizeof option.name - 1));
    return option;
}
