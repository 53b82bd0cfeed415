#include "sandbox/confine.h"

#include <errno.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/fault.h"
#include "protocol/channel.h"

/* Debian 12's headers stop at Landlock ABI 2; this is the kernel's layout as of ABI 6. */
typedef struct landlock_rights {
    uint64_t files, network, scopes;
} landlock_rights;

static landlock_rights all_rights(long abi) {
    enum { NETWORK_ABI = 4, SCOPES_ABI = 6, BOTH_RIGHTS = 3 };
    static const unsigned file_right_counts[] = {[1] = 13, [2] = 14, [3] = 15, [4] = 15, [5] = 16};
    unsigned count = file_right_counts[rd_min((uint64_t)abi, RD_COUNT(file_right_counts) - 1)];
    return (landlock_rights){.files = (UINT64_C(1) << count) - 1,
                             .network = abi >= NETWORK_ABI ? BOTH_RIGHTS : 0,
                             .scopes = abi >= SCOPES_ABI ? BOTH_RIGHTS : 0};
}

/* A rule set that handles every right and has no rule denies them all. */
static bool apply_landlock(void) {
    long abi = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    if (abi < 1) {
        return true;
    }
    landlock_rights rights = all_rights(abi);
    int rules = (int)syscall(SYS_landlock_create_ruleset, &rights, sizeof rights, 0);
    return rules >= 0 && syscall(SYS_landlock_restrict_self, rules, 0) == 0 && close(rules) == 0;
}

static bool apply_filter(const struct sock_fprog *filter) {
    return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, filter) == 0;
}

static bool lower_limit(__rlimit_resource_t resource, uint64_t most) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0) {
        return false;
    }
    limit.rlim_cur = limit.rlim_max = rd_min(limit.rlim_cur, most);
    return setrlimit(resource, &limit) == 0;
}

bool confine_zygote(rd_fault *fault) {
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || !lower_limit(RLIMIT_CORE, 0) ||
        !lower_limit(RLIMIT_FSIZE, 0)) {
        return fault_from_errno(fault, "the sandbox cannot drop privileges");
    }
    if (!apply_landlock()) {
        return fault_from_errno(fault, "the sandbox cannot apply Landlock");
    }
    return apply_filter(&zygote_filter) ||
           fault_from_errno(fault, "the sandbox needs seccomp (--no-sandbox runs without it)");
}

static char *forbidden_call_name;

static void report_forbidden_call(int number, siginfo_t *cause, void *unused) {
    (void)number;
    (void)unused;
    if ((size_t)cause->si_syscall < system_call_count) {
        memcpy(forbidden_call_name, system_call_names[cause->si_syscall], RD_ID_MAX);
    }
    _exit(EXIT_FORBIDDEN_CALL);
}

bool confine_worker(const struct sock_fprog *filter, uint64_t memory, char *last_words) {
    forbidden_call_name = last_words;
    struct sigaction report = {.sa_sigaction = report_forbidden_call, .sa_flags = SA_SIGINFO};
    return sigaction(SIGSYS, &report, NULL) == 0 && lower_limit(RLIMIT_AS, memory) &&
           lower_limit(RLIMIT_NOFILE, 0) && lower_limit(RLIMIT_NPROC, 0) && apply_filter(filter);
}
