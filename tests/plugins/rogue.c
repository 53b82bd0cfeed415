/* A plugin that passes vetting and then misbehaves as its input says: `ROGUE DEED ARGUMENT`. It
 * makes its system calls by hand, as a subverted decoder would. */
#include <linux/sched.h>
#include <retrodec/plugin.h>
#include <sys/syscall.h>

typedef struct arguments {
    long at[6];
} arguments;

#define SYSTEM_CALL(name, ...) system_call(SYS_##name, (arguments){{__VA_ARGS__}})

#if defined(__aarch64__)
static long system_call(long number, arguments given) {
    register long call __asm__("x8") = number;
    register long first __asm__("x0") = given.at[0];
    register long second __asm__("x1") = given.at[1];
    register long third __asm__("x2") = given.at[2];
    register long fourth __asm__("x3") = given.at[3];
    register long fifth __asm__("x4") = given.at[4];
    register long sixth __asm__("x5") = given.at[5];
    __asm__ volatile("svc 0"
                     : "+r"(first)
                     : "r"(call), "r"(second), "r"(third), "r"(fourth), "r"(fifth), "r"(sixth)
                     : "memory");
    return first;
}
#else
static long system_call(long number, arguments given) {
    register long fourth __asm__("r10") = given.at[3];
    register long fifth __asm__("r8") = given.at[4];
    register long sixth __asm__("r9") = given.at[5];
    long result = 0;
    __asm__ volatile("syscall"
                     : "=a"(result)
                     : "a"(number), "D"(given.at[0]), "S"(given.at[1]), "d"(given.at[2]),
                       "r"(fourth), "r"(fifth), "r"(sixth)
                     : "rcx", "r11", "memory");
    return result;
}
#endif

static long map_memory(long size) {
    enum { READ_WRITE = 3, PRIVATE_ANONYMOUS = 0x22 };
    return SYSTEM_CALL(mmap, 0, size, READ_WRITE, PRIVATE_ANONYMOUS, -1, 0);
}

/* With the very arguments that the zygote's filter allows, so that only the worker's stops it. */
static long clone_process(void) {
    enum { CHILD_SIGNAL = 17 };
    return SYSTEM_CALL(clone, CLONE_CHILD_CLEARTID | CLONE_CHILD_SETTID | CHILD_SIGNAL);
}

static void save_result(rd_job *job, long result) {
    rd_text text = rd_print("%lld", (long long)result);
    rd_save_data(job, text.chars, text.length, "result.txt");
}

static void crash(void) {
    __builtin_trap();
}

static void spin(void) {
    for (;;) {
        __asm__ volatile("");
    }
}

static void flood(rd_job *job) {
    rd_begin_data(job, "flood.bin");
    rd_fill(job, 0, UINT64_MAX);
}

static void scatter(rd_job *job) {
    for (unsigned i = 0; !job->halted; i++) {
        rd_save_data(job, "", 0, "%u.bin", i);
    }
}

static void eat_arena(rd_job *job) {
    while (job->host->allocate(job, RD_MIB) != NULL) {
    }
}

/* Reports how many MiB the kernel gave it, past the arena. */
static void eat_mappings(rd_job *job) {
    enum { ENOUGH = 4096 };
    long count = 0;
    while (count < ENOUGH && map_memory(RD_MIB) > 0) {
        count++;
    }
    save_result(job, count);
}

static void copy_companion(rd_job *job, const char *name) {
    rd_source *found = job->host->companion(job, name);
    if (found == NULL) {
        job->host->missing(job, name, "copy.bin");
        return;
    }
    job->host->refill(job, found, 0, (size_t)found->size);
    rd_save_data(job, found->window, (size_t)found->size, "copy.bin");
}

/* Finds the companions 0, 1, 2 and so on, and only then reads them. */
static void gather(rd_job *job) {
    rd_source *found[60];
    unsigned count = 0;
    while (count < RD_COUNT(found) &&
           (found[count] = job->host->companion(job, rd_print("%u", count).chars)) != NULL) {
        count++;
    }
    rd_begin_data(job, "all.bin");
    for (size_t i = 0; i < count; i++) {
        job->host->refill(job, found[i], 0, (size_t)found[i]->size);
        rd_write(job, found[i]->window, (size_t)found[i]->size);
    }
    rd_end(job);
}

/* A member that is the file itself, so that there is no end to them. */
static void recur(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_begin_member(job, "again.bin");
    rd_copy(&in, rd_size(&in));
    rd_end(job);
}

/* Two members whose names differ in case alone. Each is a file for this plugin. */
static void write_twins(rd_job *job) {
    static const char *const names[] = {"b", "B"};
    for (size_t i = 0; i < RD_COUNT(names); i++) {
        rd_text text = rd_print("ROGUE name of-%s", names[i]);
        rd_begin_member(job, "%s", names[i]);
        rd_write(job, text.chars, text.length);
        rd_end(job);
    }
}

static void misbehave(rd_job *job, const char *deed, const char *argument) {
    enum { UNIX_SOCKET = 1, STREAM = 1 };
    if (rd_name_matches(deed, "crash")) {
        crash();
    } else if (rd_name_matches(deed, "spin")) {
        spin();
    } else if (rd_name_matches(deed, "arena")) {
        eat_arena(job);
    } else if (rd_name_matches(deed, "map")) {
        eat_mappings(job);
    } else if (rd_name_matches(deed, "flood")) {
        flood(job);
    } else if (rd_name_matches(deed, "scatter")) {
        scatter(job);
    } else if (rd_name_matches(deed, "name")) {
        rd_save_data(job, "x", 1, "%s", argument);
    } else if (rd_name_matches(deed, "companion")) {
        copy_companion(job, argument);
    } else if (rd_name_matches(deed, "gather")) {
        gather(job);
    } else if (rd_name_matches(deed, "recur")) {
        recur(job);
    } else if (rd_name_matches(deed, "stack")) {
        save_result(job, (long)job);
    } else if (rd_name_matches(deed, "large")) {
        rd_begin_data(job, "large.bin");
        rd_fill(job, 'x', RD_MIB);
        rd_end(job);
    } else if (rd_name_matches(deed, "twins")) {
        write_twins(job);
    } else if (rd_name_matches(deed, "open")) {
        save_result(job, SYSTEM_CALL(openat, -1, (long)argument, 0));
    } else if (rd_name_matches(deed, "socket")) {
        save_result(job, SYSTEM_CALL(socket, UNIX_SOCKET, STREAM, 0));
    } else if (rd_name_matches(deed, "clone")) {
        save_result(job, clone_process());
#ifdef SYS_fork
    } else if (rd_name_matches(deed, "fork")) {
        save_result(job, SYSTEM_CALL(fork, 0));
#endif
    } else if (rd_name_matches(deed, "exit")) {
        SYSTEM_CALL(exit_group, 0);
    } else if (rd_name_matches(deed, "babble")) {
        SYSTEM_CALL(write, 2, (long)"babble", sizeof "babble");
    }
}

#define MAGIC "ROGUE "

static rd_grade probe(const rd_glimpse *file) {
    bool is_ours =
        file->head_size > sizeof MAGIC && memcmp(file->head, MAGIC, sizeof MAGIC - 1) == 0;
    return is_ours ? RD_BY_MAGIC : RD_NO;
}

static void decode(rd_job *job) {
    char words[1024] = {0};
    rd_reader in = rd_input(job);
    rd_skip(&in, sizeof MAGIC - 1);
    rd_bytes(&in, words, (size_t)rd_min(rd_left(&in), sizeof words - 2));
    char *space = words;
    while (*space != '\0' && *space != ' ') {
        space++;
    }
    *space = '\0';
    misbehave(job, words, space + 1);
}

static RD_FORMAT(rogue, .id = "rogue", .description = "does as its input says",
                 .flags = RD_HAS_MEMBERS, .memory = 8 * RD_MIB, .probe = probe, .decode = decode);

RD_PLUGIN(.name = "rogue", RD_FORMATS(&rogue));
