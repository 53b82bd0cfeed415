/* make-filters OUTPUT.c: the sandbox's system call rules, compiled by libseccomp into C arrays.
 *
 * Every filter checks the architecture first. A call that no rule names is never carried out: it
 * raises SIGSYS, which ends the process. The filters are for the machine that this program is built
 * for, so a cross build runs it under CMAKE_CROSSCOMPILING_EMULATOR. */
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/futex.h>
#include <retrodec/bytes.h>
#include <sched.h>
#include <seccomp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "protocol/channel.h"

typedef struct rule {
    int call;
    uint32_t action;
    unsigned condition_count;
    struct scmp_arg_cmp conditions[2];
} rule;

/* clang-format off */
#define IS(argument, value) {argument, SCMP_CMP_EQ, value, 0}
#define BITS_ARE(argument, mask, value) {argument, SCMP_CMP_MASKED_EQ, mask, value}
#define ALLOW(name) {SCMP_SYS(name), SCMP_ACT_ALLOW, 0, {{0}}}
#define ALLOW_IF(name, condition) {SCMP_SYS(name), SCMP_ACT_ALLOW, 1, {condition}}
#define ALLOW_IF_BOTH(name, first, second) {SCMP_SYS(name), SCMP_ACT_ALLOW, 2, {first, second}}
#define REFUSE(name) {SCMP_SYS(name), SCMP_ACT_ERRNO(EPERM), 0, {{0}}}
#define END {0, 0, 0, {{0}}}

#if defined(__aarch64__) /* It has no dup2 and no time, so the C library makes do with these. */
#define ALLOW_DUP2 ALLOW_IF(dup3, IS(2, 0))
#define ALLOW_CLOCKS ALLOW(clock_gettime)
#else
#define ALLOW_DUP2 ALLOW(dup2)
#define ALLOW_CLOCKS ALLOW(clock_gettime), ALLOW(time)
#endif

static const rule everyone[] = {
    ALLOW_IF(recvfrom, IS(0, CHANNEL_FD)),
    ALLOW_IF(sendto, IS(0, CHANNEL_FD)),
    ALLOW(brk),
    ALLOW(mremap),
    ALLOW(munmap),
    ALLOW_IF(madvise, IS(2, MADV_DONTNEED)),
    ALLOW_IF(futex, IS(1, FUTEX_WAKE_PRIVATE)), /* at the end of pthread_once */
    ALLOW(exit_group),
    ALLOW(restart_syscall),
    /* The C library tries these on its way to an abort, or in passing, and does without. */
    REFUSE(writev),
    REFUSE(rt_sigprocmask),
    REFUSE(gettid),
    REFUSE(getpid),
    REFUSE(tgkill),
    REFUSE(getrandom),
    REFUSE(sysinfo),
    END,
};

static const rule workers[] = {
    ALLOW_IF_BOTH(mmap, BITS_ARE(2, PROT_EXEC, 0), BITS_ARE(3, MAP_ANONYMOUS, MAP_ANONYMOUS)),
    REFUSE(rt_sigaction),
    END,
};

/* libarchive looks for character sets, time zones and a count of processors. */
static const rule archives[] = {
    REFUSE(openat),
    REFUSE(newfstatat),
    REFUSE(sched_getaffinity),
    ALLOW_CLOCKS,
    END,
};

/* The players print complaints. */
static const rule music[] = {
    REFUSE(write),
    REFUSE(newfstatat),
    END,
};

/* No plugin code and no input is ever in a zygote. Its filter stays on its workers too, under
 * their own, so it allows whatever theirs do. */
static const rule zygote[] = {
    /* Loading plugins. Landlock leaves only the sealed copies in memory to be opened. */
    ALLOW_IF(openat, IS(2, O_RDONLY | O_CLOEXEC)),
    ALLOW(read),
    ALLOW(pread64),
    ALLOW(fstat),
    ALLOW(newfstatat),
    ALLOW(mmap),
    ALLOW(mprotect),
    ALLOW(close),
    /* Making and ending workers. */
    ALLOW_IF(recvmsg, IS(0, CHANNEL_FD)),
    ALLOW_IF(clone, IS(0, CLONE_CHILD_CLEARTID | CLONE_CHILD_SETTID | SIGCHLD)),
    ALLOW_IF(kill, IS(1, SIGKILL)),
    ALLOW(wait4),
    /* A new worker confining itself. */
    ALLOW(set_robust_list),
    ALLOW_DUP2,
    ALLOW(getppid),
    ALLOW(prctl),
    ALLOW_IF(prlimit64, IS(0, 0)),
    ALLOW(rt_sigaction),
    ALLOW(seccomp),
    /* What `archives` and `music` add. */
    REFUSE(write),
    REFUSE(sched_getaffinity),
    ALLOW_CLOCKS,
    END,
};
/* clang-format on */

static void check(bool is_fine, const char *what) {
    if (!is_fine) {
        fprintf(stderr, "make-filters: cannot %s\n", what);
        exit(EXIT_FAILURE);
    }
}

static void add_rules(scmp_filter_ctx filter, const rule *rules) {
    for (const rule *next = rules; next != NULL && next->action != 0; next++) {
        check(seccomp_rule_add_array(filter, next->action, next->call, next->condition_count,
                                     next->conditions) == 0,
              "add a rule");
    }
}

static void write_filter(FILE *out, const char *name, const rule *own, const rule *more) {
    enum { API_WITH_KILL_PROCESS = 3 }; /* the building machine's kernel has no say */
    check(seccomp_api_set(API_WITH_KILL_PROCESS) == 0, "use this libseccomp");
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_TRAP);
    check(seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS) == 0,
          "start a filter");
    add_rules(filter, everyone);
    add_rules(filter, own);
    add_rules(filter, more);
    FILE *program = tmpfile();
    check(program != NULL && seccomp_export_bpf(filter, fileno(program)) == 0, "compile a filter");
    rewind(program);
    size_t length = 0;
    fprintf(out, "static struct sock_filter %s_steps[] = {\n", name);
    for (struct sock_filter step; fread(&step, sizeof step, 1, program) == 1; length++) {
        fprintf(out, "    {%u, %u, %u, %u},\n", step.code, step.jt, step.jf, step.k);
    }
    fprintf(out, "};\nconst struct sock_fprog %s_filter = {%zu, %s_steps};\n", name, length, name);
    fclose(program);
    seccomp_release(filter);
}

static void write_names(FILE *out) {
    enum { CALL_COUNT = 512 };
    fprintf(out, "const char system_call_names[][32] = {\n");
    for (int number = 0; number < CALL_COUNT; number++) {
        char *name = seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, number);
        fprintf(out, "    \"%.31s\",\n", name != NULL ? name : "");
        free(name);
    }
    fprintf(out, "};\nconst size_t system_call_count = %d;\n", CALL_COUNT);
}

int main(int argc, char **argv) {
    FILE *out = argc == 2 ? fopen(argv[1], "w") : NULL;
    check(out != NULL, "write the output");
    fprintf(out, "#include \"sandbox/filters.h\"\n");
    write_filter(out, "zygote", zygote, NULL);
    write_filter(out, "decoder", workers, NULL);
    write_filter(out, "archive", workers, archives);
    write_filter(out, "music", workers, music);
    write_names(out);
    check(fclose(out) == 0, "write the output");
    return EXIT_SUCCESS;
}
