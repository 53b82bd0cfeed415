#include "shared/part.h"

bool part_settle(const rd_reader *attempt, const char *format, ...) {
    rd_fault *fault = attempt->fault;
    if (fault->kind == RD_OK) {
        return rd_ok(attempt);
    }
    RD_PRINT_ARGUMENTS(name, format);
    rd_reader file = rd_input(attempt->job);
    rd_seek(&file, fault->offset);
    rd_damage(&file, (rd_error)fault->kind, "%s: %s", name.chars, fault->message);
    fault->kind = RD_OK;
    return false;
}
