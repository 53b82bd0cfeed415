/* A plugin with the mistakes that check-plugin is there to find. Its input is `FLAW` and a letter
 * that picks one. */
#include <retrodec/plugin.h>

enum { LETTER = 4, SIZE = 200 };

static rd_grade probe(const rd_glimpse *file) {
    return rd_head_has(file, 0, RD_LITERAL("FLAW")) ? RD_BY_MAGIC : RD_NO;
}

static void save_number(rd_job *job, uint64_t number) {
    rd_save_data(job, &number, sizeof number, "number.bin");
}

static void decode(rd_job *job) {
    rd_reader in = rd_input(job);
    rd_skip(&in, LETTER);
    uint8_t letter = rd_u8(&in);
    if (letter == 'w') {
        save_number(job, rd_window(&in, 1).size);
    } else if (letter == 'v') {
        save_number(job, job->cpu);
    } else if (letter == 'a' && rd_allocate(job, SIZE) == NULL) {
        __builtin_trap();
    } else if (letter == 'c' && rd_size(&in) < SIZE) {
        __builtin_trap();
    } else if (letter == 'm') {
        rd_allocate(job, 2 * RD_KIB);
    }
}

static RD_FORMAT(flawed, .id = "flawed", .memory = RD_KIB, .probe = probe, .decode = decode);

RD_PLUGIN(.name = "flawed", RD_FORMATS(&flawed));
