#include "support/roll.h"

#include <stdbool.h>
#include <string.h>

roll_entry *test_roll, *corpus_roll;

static bool precedes(const roll_entry *left, const roll_entry *right) {
    int order = strcmp(left->file, right->file);
    return order != 0 ? order < 0 : left->line < right->line;
}

void roll_add(roll_entry **roll, roll_entry *entry) {
    while (*roll != NULL && precedes(*roll, entry)) {
        roll = &(*roll)->next;
    }
    entry->next = *roll;
    *roll = entry;
}
