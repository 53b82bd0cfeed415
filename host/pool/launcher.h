/* Starts a worker program as our child, with nothing of ours but a socket. */
#ifndef HOST_POOL_LAUNCHER_H
#define HOST_POOL_LAUNCHER_H

#include <limits.h>
#include <retrodec/text.h>
#include <sys/types.h>

enum { INHERITED_VARIABLES = 2 };

typedef struct launcher {
    char program[PATH_MAX];
    char *environment[INHERITED_VARIABLES + 1];
    bool is_confined;
} launcher;

void launcher_init(launcher *self, const char *folder, const char *program, bool is_confined);
void launcher_free(launcher *self);

/* `complaints` is a file for its standard error. Gives 0, or a value for errno. */
int launcher_spawn(const launcher *self, int socket, int complaints, pid_t *process);

/* The first line in that file, which may be empty. */
rd_text launcher_first_complaint(const launcher *self, int complaints);

/* Ends a child if it still runs, and gives its wait status. It takes 0 for none. */
int launcher_end(pid_t process);

#endif
