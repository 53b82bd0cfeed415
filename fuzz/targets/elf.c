/* The vetting of a plugin's file, which the trusted process does before anything loads it. */
#include "sandbox/elf.h"

#include <elf.h>

#include "harness/seeds.h"
#include "harness/verdict.h"
#include "sandbox/machine.h"
#include "support/put.h"
#include "targets/targets.h"

/* What the vetting promises of the segments, checked without its help. */
static void check_accepted(rd_span file) {
    Elf64_Ehdr header;
    memcpy(&header, file.data, sizeof header);
    for (size_t i = 0; i < header.e_phnum; i++) {
        Elf64_Phdr segment;
        memcpy(&segment, file.data + header.e_phoff + i * sizeof segment, sizeof segment);
        bool is_executable = (segment.p_flags & PF_X) != 0;
        VERIFY(segment.p_type != PT_TLS);
        VERIFY(segment.p_type != PT_GNU_STACK || !is_executable);
        if (segment.p_type == PT_LOAD) {
            VERIFY((segment.p_flags & PF_W) == 0 || !is_executable);
            VERIFY(segment.p_filesz <= file.size);
            VERIFY(segment.p_offset <= file.size - segment.p_filesz);
        }
    }
}

static void check_elf(rd_span input) {
    rd_fault fault = {0};
    bool is_accepted = elf_vet(input.data, input.size, &fault);
    VERIFY(is_accepted == (fault.kind == RD_OK) && is_accepted == (fault.message[0] == '\0'));
    if (is_accepted) {
        check_accepted(input);
    }
}

#define STRINGS "\0libc.so.6\0memcpy\0" RD_ENTRY_NAME
enum { LIBC_NAME = 1, IMPORT_NAME = 11, EXPORT_NAME = 18, DATA_PAGE = 0x10000 };

/* About the least that passes. A plugin of a sanitizer build does not, and is 100 times larger. */
typedef struct tiny_plugin {
    Elf64_Ehdr header;
    Elf64_Phdr segments[5];
    Elf64_Sym symbols[3];
    Elf64_Rela relocation;
    struct {
        uint32_t bucket_count, first_symbol, bloom_words, bloom_shift;
        uint64_t bloom;
        uint32_t bucket, chain;
    } hash;
    char strings[sizeof STRINGS];
    struct {
        Elf64_Dyn tags[8];
        uint64_t slot;
    } data;
} tiny_plugin;

#define AT(field) offsetof(tiny_plugin, field)
#define DATA_SEGMENT(type, flags) \
    { \
        .p_type = (type), .p_flags = (flags), .p_offset = AT(data), \
        .p_vaddr = DATA_PAGE + AT(data), .p_filesz = sizeof tiny.data, .p_memsz = sizeof tiny.data \
    }

static const tiny_plugin tiny = {
    .header = {.e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB},
               .e_type = ET_DYN,
               .e_machine = MACHINE,
               .e_phoff = AT(segments),
               .e_phentsize = sizeof(Elf64_Phdr),
               .e_phnum = RD_COUNT(tiny.segments)},
    .segments = {{.p_type = PT_LOAD, .p_flags = PF_R, .p_filesz = AT(data), .p_memsz = AT(data)},
                 DATA_SEGMENT(PT_LOAD, PF_R | PF_W),
                 DATA_SEGMENT(PT_DYNAMIC, PF_R | PF_W),
                 DATA_SEGMENT(PT_GNU_RELRO, PF_R),
                 {.p_type = PT_GNU_STACK, .p_flags = PF_R | PF_W}},
    .symbols = {{0}, {.st_name = IMPORT_NAME}, {.st_name = EXPORT_NAME, .st_shndx = 1}},
    .relocation = {DATA_PAGE + AT(data.slot), ELF64_R_INFO(1, MACHINE_RELOCATION(GLOB_DAT)), 0},
    .hash = {.bucket_count = 1, .first_symbol = 2, .bloom_words = 1, .bucket = 2, .chain = 1},
    .strings = STRINGS,
    .data.tags = {{DT_NEEDED, {LIBC_NAME}},
                  {DT_STRTAB, {AT(strings)}},
                  {DT_STRSZ, {sizeof STRINGS}},
                  {DT_SYMTAB, {AT(symbols)}},
                  {DT_GNU_HASH, {AT(hash)}},
                  {DT_RELA, {AT(relocation)}},
                  {DT_RELASZ, {sizeof(Elf64_Rela)}}}};

static void write_seeds(const fuzz_target *target, const char *folder) {
    (void)target;
    buffer seed = {0};
    put_bytes(&seed, &tiny, sizeof tiny);
    VERIFY(elf_vet(seed.data, seed.size, &(rd_fault){0}));
    seed_add(folder, seed);
}

const fuzz_target elf_target = {
    .name = "elf", .family = "host", .check = check_elf, .write_seeds = write_seeds};
