#include "pool/launcher.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "protocol/channel.h"

/* Only what says where the program's libraries and character sets are. */
static void inherit_environment(launcher *self) {
    static const char *const names[INHERITED_VARIABLES] = {"LD_LIBRARY_PATH", "GCONV_PATH"};
    size_t count = 0;
    for (size_t i = 0; i < RD_COUNT(names); i++) {
        const char *value = secure_getenv(names[i]);
        char *variable = NULL;
        if (value != NULL && asprintf(&variable, "%s=%s", names[i], value) >= 0) {
            self->environment[count++] = variable;
        }
    }
}

void launcher_init(launcher *self, const char *folder, const char *program, bool is_confined) {
    *self = (launcher){.is_confined = is_confined};
    snprintf(self->program, sizeof self->program, "%s/%s", folder, program);
    inherit_environment(self);
}

void launcher_free(launcher *self) {
    for (size_t i = 0; i < INHERITED_VARIABLES; i++) {
        free(self->environment[i]);
    }
}

/* It gets none of our descriptors, and is out of reach of Ctrl-C. A sanitizer's reports do go to
 * our standard error. */
int launcher_spawn(const launcher *self, int socket, int complaints, pid_t *process) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, socket, CHANNEL_FD);
    if (!RETRODEC_SANITIZED) {
        posix_spawn_file_actions_adddup2(&actions, complaints, STDERR_FILENO);
        posix_spawn_file_actions_addclose(&actions, STDOUT_FILENO);
    }
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    sigset_t none;
    sigset_t all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    char *arguments[] = {(char *)self->program, self->is_confined ? NULL : UNCONFINED_ARGUMENT,
                         NULL};
    int error =
        posix_spawn(process, self->program, &actions, &attributes, arguments, self->environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

/* The dynamic loader starts its line with the program's path. */
rd_text launcher_first_complaint(const launcher *self, int complaints) {
    char text[PATH_MAX + RD_TEXT_MAX] = "";
    if (pread(complaints, text, sizeof text - 1, 0) <= 0) {
        return (rd_text){0};
    }
    text[strcspn(text, "\n")] = '\0';
    size_t length = strlen(self->program);
    const char *words = strncmp(text, self->program, length) == 0 ? text + length : text;
    return rd_print("%s", words + strspn(words, ": "));
}

int launcher_end(pid_t process) {
    int status = 0;
    if (process != 0 && waitpid(process, &status, WNOHANG) == 0) {
        kill(process, SIGKILL);
        TEMP_FAILURE_RETRY(waitpid(process, &status, 0));
    }
    return status;
}
