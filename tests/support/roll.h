/* Functions that put themselves on a list before main runs, so that no list is kept by hand. */
#ifndef TESTS_SUPPORT_ROLL_H
#define TESTS_SUPPORT_ROLL_H

typedef struct roll_entry {
    const char *name;
    const char *file;
    int line;
    void (*function)(void); /* to be cast back to its real type */
    struct roll_entry *next;
} roll_entry;

/* Each is in the order of file and line, whatever the order of linking. */
extern roll_entry *test_roll, *corpus_roll;

void roll_add(roll_entry **roll, roll_entry *entry);

#define ENROLL(roll, name, function) \
    __attribute__((constructor)) static void enroll_##function(void) { \
        static roll_entry entry = {name, __FILE__, __LINE__, (void (*)(void))(function), 0}; \
        roll_add(&(roll), &entry); \
    }

#endif
