#include "sandbox/elf.h"

#include <elf.h>
#include <unistd.h>

#include "base/fault.h"
#include "sandbox/machine.h"

#ifndef DT_RELR /* before glibc 2.36 */
enum { DT_RELRSZ = 35, DT_RELR = 36, DT_RELRENT = 37 };
#endif

enum { SEGMENTS_MAX = 32, TAGS_MAX = 64 };

#define ADDRESS_MAX (UINT64_C(1) << 30)

/* Only what the loader itself goes by is read: segments and dynamic tags, never sections. */
typedef struct elf {
    const uint8_t *file;
    size_t size;
    rd_fault *fault;
    Elf64_Phdr segments[SEGMENTS_MAX];
    size_t segment_count;
    Elf64_Dyn tags[TAGS_MAX];
    size_t tag_count;
} elf;

static bool refuse(const elf *plugin, const char *reason) {
    return fault_set(plugin->fault, RD_UNSUPPORTED, "%s", reason);
}

static bool malformed(const elf *plugin) {
    return fault_set(plugin->fault, RD_CORRUPT, "it is a malformed shared object");
}

static bool is_within(uint64_t start, uint64_t size, uint64_t outer_start, uint64_t outer_size) {
    return start >= outer_start && start - outer_start <= outer_size &&
           size <= outer_size - (start - outer_start);
}

static bool is_among(const char *name, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(name, names[i]) == 0) {
            return true;
        }
    }
    return false;
}

/* ---- Segments ------------------------------------------------------------------------------- */

/* The only segment of this type, or NULL. */
static const Elf64_Phdr *find_segment(const elf *plugin, uint32_t type) {
    const Elf64_Phdr *found = NULL;
    size_t count = 0;
    for (size_t i = 0; i < plugin->segment_count; i++) {
        if (plugin->segments[i].p_type == type) {
            found = &plugin->segments[i];
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

/* The file's bytes that will lie at an address, in a segment that is writable (PF_W) or not (0). */
static const uint8_t *mapped(const elf *plugin, uint64_t address, uint64_t size,
                             uint32_t writable) {
    for (size_t i = 0; i < plugin->segment_count; i++) {
        const Elf64_Phdr *load = &plugin->segments[i];
        if (load->p_type == PT_LOAD && (load->p_flags & PF_W) == writable &&
            is_within(address, size, load->p_vaddr, load->p_filesz)) {
            return plugin->file + load->p_offset + (address - load->p_vaddr);
        }
    }
    return NULL;
}

/* Tables must be read-only, or a relocation could rewrite them after they were vetted. */
static bool read_table(const elf *plugin, uint64_t address, void *target, size_t size) {
    const uint8_t *bytes = mapped(plugin, address, size, 0);
    if (bytes == NULL) {
        malformed(plugin);
        return false;
    }
    memcpy(target, bytes, size);
    return true;
}

static bool read_segments(elf *plugin) {
    Elf64_Ehdr header;
    if (plugin->size < sizeof header || memcmp(plugin->file, ELFMAG, SELFMAG) != 0) {
        return refuse(plugin, "it is not a shared object");
    }
    memcpy(&header, plugin->file, sizeof header);
    if (header.e_ident[EI_CLASS] != ELFCLASS64 || header.e_ident[EI_DATA] != ELFDATA2LSB ||
        header.e_machine != MACHINE || header.e_type != ET_DYN) {
        return refuse(plugin, "it is not a shared object for this kind of machine");
    }
    size_t table_size = header.e_phnum * sizeof(Elf64_Phdr);
    if (header.e_phentsize != sizeof(Elf64_Phdr) || header.e_phnum > SEGMENTS_MAX ||
        !is_within(header.e_phoff, table_size, 0, plugin->size)) {
        return malformed(plugin);
    }
    memcpy(plugin->segments, plugin->file + header.e_phoff, table_size);
    plugin->segment_count = header.e_phnum;
    return true;
}

/* Segments that shared a page would hide each other's bytes from this check. */
static bool check_layout(const elf *plugin) {
    uint64_t page = (uint64_t)sysconf(_SC_PAGESIZE);
    uint64_t free_from = 0;
    for (size_t i = 0; i < plugin->segment_count; i++) {
        const Elf64_Phdr *load = &plugin->segments[i];
        if (load->p_type != PT_LOAD) {
            continue;
        }
        if (!is_within(load->p_offset, load->p_filesz, 0, plugin->size) ||
            !is_within(load->p_vaddr, load->p_memsz, free_from, ADDRESS_MAX - free_from) ||
            load->p_filesz > load->p_memsz) {
            return malformed(plugin);
        }
        free_from = rd_groups(load->p_vaddr + load->p_memsz, page) * page;
    }
    return true;
}

static bool check_permissions(const elf *plugin) {
    const Elf64_Phdr *stack = find_segment(plugin, PT_GNU_STACK);
    const Elf64_Phdr *relro = find_segment(plugin, PT_GNU_RELRO);
    if (stack == NULL || (stack->p_flags & PF_X) != 0) {
        return refuse(plugin, "it asks for an executable stack");
    }
    for (size_t i = 0; i < plugin->segment_count; i++) {
        const Elf64_Phdr *segment = &plugin->segments[i];
        bool is_writable = segment->p_type == PT_LOAD && (segment->p_flags & PF_W) != 0;
        bool is_sealed =
            relro != NULL && (segment->p_flags & PF_X) == 0 &&
            is_within(segment->p_vaddr, segment->p_memsz, relro->p_vaddr, relro->p_memsz);
        if (segment->p_type == PT_TLS || (is_writable && !is_sealed)) {
            return refuse(plugin,
                          "it has a writable global, or was not linked with -z relro -z now");
        }
    }
    return true;
}

/* ---- Dynamic tags --------------------------------------------------------------------------- */

static bool read_tags(elf *plugin) {
    const Elf64_Phdr *dynamic = find_segment(plugin, PT_DYNAMIC);
    for (size_t i = 0; dynamic != NULL && i < TAGS_MAX; i++) {
        uint64_t size = (i + 1) * sizeof(Elf64_Dyn);
        const uint8_t *tags = mapped(plugin, dynamic->p_vaddr, size, PF_W);
        if (tags == NULL || size > dynamic->p_memsz) {
            break;
        }
        memcpy(&plugin->tags[i], tags + i * sizeof(Elf64_Dyn), sizeof(Elf64_Dyn));
        if (plugin->tags[i].d_tag == DT_NULL) {
            plugin->tag_count = i;
            return true;
        }
    }
    return malformed(plugin);
}

static bool has_tag(const elf *plugin, int64_t tag) {
    for (size_t i = 0; i < plugin->tag_count; i++) {
        if (plugin->tags[i].d_tag == tag) {
            return true;
        }
    }
    return false;
}

/* As in the loader, the last one counts. 0 if there is none. */
static uint64_t tag_value(const elf *plugin, int64_t tag) {
    uint64_t value = 0;
    for (size_t i = 0; i < plugin->tag_count; i++) {
        value = plugin->tags[i].d_tag == tag ? plugin->tags[i].d_un.d_val : value;
    }
    return value;
}

/* An empty string if it is not valid. */
static const char *string_at(const elf *plugin, uint64_t offset) {
    uint64_t size = tag_value(plugin, DT_STRSZ);
    const uint8_t *strings = mapped(plugin, tag_value(plugin, DT_STRTAB), size, 0);
    bool is_valid = strings != NULL && offset < size && strings[size - 1] == '\0';
    return is_valid ? (const char *)strings + offset : "";
}

/* A search path is never used: the libraries that a plugin may need are loaded already. */
static bool check_library(const elf *plugin, const char *name) {
    static const char *const libraries[] = {"libc.so.6", MACHINE_LIBRARIES};
    return is_among(name, libraries, RD_COUNT(libraries)) ||
           fault_set(plugin->fault, RD_UNSUPPORTED, "it needs the library %.80s", name);
}

static bool check_tag(const elf *plugin, const Elf64_Dyn *tag) {
    static const int64_t harmless[] = {
        DT_PLTRELSZ, DT_PLTGOT,   DT_HASH,      DT_STRTAB,     DT_SYMTAB,    DT_RELA,
        DT_RELASZ,   DT_RELAENT,  DT_STRSZ,     DT_SYMENT,     DT_SONAME,    DT_PLTREL,
        DT_JMPREL,   DT_FLAGS,    DT_FLAGS_1,   DT_GNU_HASH,   DT_VERSYM,    DT_VERNEED,
        DT_SYMBOLIC, DT_BIND_NOW, DT_RELACOUNT, DT_VERNEEDNUM, DT_RELR,      DT_RELRSZ,
        DT_RELRENT,  DT_RPATH,    DT_RUNPATH,   DT_VERDEF,     DT_VERDEFNUM, MACHINE_TAGS};
    for (size_t i = 0; i < RD_COUNT(harmless); i++) {
        if (tag->d_tag == harmless[i]) {
            return true;
        }
    }
    switch (tag->d_tag) {
    case DT_NEEDED:
        return check_library(plugin, string_at(plugin, tag->d_un.d_val));
    case DT_INIT:
    case DT_INIT_ARRAY:
    case DT_PREINIT_ARRAY:
    case DT_FINI:
    case DT_FINI_ARRAY:
        return refuse(plugin, "it has a constructor or a destructor, or was not linked with "
                              "-nostartfiles");
    default:
        return fault_set(plugin->fault, RD_UNSUPPORTED,
                         "it asks the loader for more than a plugin may (dynamic tag %#llx)",
                         (unsigned long long)tag->d_tag);
    }
}

static bool check_tags(const elf *plugin) {
    for (size_t i = 0; i < plugin->tag_count; i++) {
        if (!check_tag(plugin, &plugin->tags[i])) {
            return false;
        }
    }
    return true;
}

/* ---- Symbols and relocations ---------------------------------------------------------------- */

static bool check_symbol(const elf *plugin, uint64_t index) {
    static const char *const imports[] = {"memcpy", "memset",           "memmove",
                                          "memcmp", "__stack_chk_fail", MACHINE_IMPORTS};
    Elf64_Sym symbol;
    if (!read_table(plugin, tag_value(plugin, DT_SYMTAB) + index * sizeof symbol, &symbol,
                    sizeof symbol)) {
        return false;
    }
    if (ELF64_ST_TYPE(symbol.st_info) == STT_GNU_IFUNC) {
        return refuse(plugin, "it has an IFUNC resolver, which would run while it is loaded");
    }
    const char *name = string_at(plugin, symbol.st_name);
    bool is_allowed = index == STN_UNDEF || symbol.st_shndx != SHN_UNDEF ||
                      is_among(name, imports, RD_COUNT(imports));
    return is_allowed || fault_set(plugin->fault, RD_UNSUPPORTED, "it imports %.80s", name);
}

/* A look-up by name starts at some bucket's symbol and goes on to one marked as a chain's last, so
 * all that it can reach lies at or before the end of the highest bucket's chain. */
static bool check_gnu_exports(const elf *plugin) {
    struct {
        uint32_t bucket_count, first_symbol, bloom_words, bloom_shift;
    } hash;
    uint64_t table = tag_value(plugin, DT_GNU_HASH);
    if (!read_table(plugin, table, &hash, sizeof hash)) {
        return false;
    }
    uint64_t buckets = table + sizeof hash + hash.bloom_words * sizeof(uint64_t);
    uint64_t chains = buckets + hash.bucket_count * sizeof(uint32_t);
    uint64_t last = 0;
    for (uint64_t at = buckets; at < chains; at += sizeof(uint32_t)) {
        uint32_t symbol = 0;
        if (!read_table(plugin, at, &symbol, sizeof symbol)) {
            return false;
        }
        last = rd_max(last, symbol);
    }
    uint32_t link = 0;
    for (uint64_t index = 0; last != 0 && (link & 1) == 0; index++) {
        uint64_t link_address = chains + (index - hash.first_symbol) * sizeof link;
        if (!check_symbol(plugin, index) ||
            (index >= last && !read_table(plugin, link_address, &link, sizeof link))) {
            return false;
        }
    }
    return true;
}

/* Follows every chain as a look-up would. More steps than there are symbols mean a circle. */
static bool check_sysv_exports(const elf *plugin) {
    struct {
        uint32_t bucket_count, symbol_count;
    } hash;
    uint64_t table = tag_value(plugin, DT_HASH);
    if (!read_table(plugin, table, &hash, sizeof hash)) {
        return false;
    }
    uint64_t buckets = table + sizeof hash;
    uint64_t chains = buckets + hash.bucket_count * sizeof(uint32_t);
    if (mapped(plugin, chains, hash.symbol_count * sizeof(uint32_t), 0) == NULL) {
        return malformed(plugin);
    }
    uint32_t steps = 0;
    for (uint64_t bucket = buckets; bucket < chains; bucket += sizeof(uint32_t)) {
        uint32_t index = STN_UNDEF;
        bool is_valid = read_table(plugin, bucket, &index, sizeof index);
        while (is_valid && index != STN_UNDEF) {
            is_valid = (steps++ < hash.symbol_count || malformed(plugin)) &&
                       check_symbol(plugin, index) &&
                       read_table(plugin, chains + index * sizeof index, &index, sizeof index);
        }
        if (!is_valid) {
            return false;
        }
    }
    return true;
}

/* Given both tables, the loader goes by the GNU one alone. */
static bool check_exports(const elf *plugin) {
    if (has_tag(plugin, DT_GNU_HASH)) {
        return check_gnu_exports(plugin);
    }
    return has_tag(plugin, DT_HASH) ? check_sysv_exports(plugin)
                                    : refuse(plugin, "it has no hash table");
}

/* A relocation may change a word of data, but not the tags that were vetted. */
static bool check_target(const elf *plugin, uint64_t target) {
    const Elf64_Phdr *dynamic = find_segment(plugin, PT_DYNAMIC);
    bool hits_tags = target + sizeof target > dynamic->p_vaddr &&
                     target < dynamic->p_vaddr + (plugin->tag_count + 1) * sizeof(Elf64_Dyn);
    return (!hits_tags && mapped(plugin, target, sizeof target, PF_W) != NULL) || malformed(plugin);
}

static bool check_relocation(const elf *plugin, const Elf64_Rela *relocation) {
    static const uint32_t plain_relocations[] = {
        MACHINE_RELOCATION(NONE), MACHINE_RELOCATION(GLOB_DAT), MACHINE_RELOCATION(JUMP_SLOT),
        MACHINE_RELOCATION(RELATIVE), MACHINE_WORD_RELOCATION};
    bool is_plain = false;
    for (size_t i = 0; i < RD_COUNT(plain_relocations); i++) {
        is_plain = is_plain || ELF64_R_TYPE(relocation->r_info) == plain_relocations[i];
    }
    if (!is_plain) {
        return refuse(plugin, "it has an IFUNC resolver, or another relocation that is not plain");
    }
    return check_target(plugin, relocation->r_offset) &&
           check_symbol(plugin, ELF64_R_SYM(relocation->r_info));
}

static bool check_relocations(const elf *plugin, int64_t table_tag, int64_t size_tag) {
    uint64_t table = tag_value(plugin, table_tag);
    uint64_t size = tag_value(plugin, size_tag);
    for (uint64_t at = 0; at < size; at += sizeof(Elf64_Rela)) {
        Elf64_Rela relocation;
        if (!read_table(plugin, table + at, &relocation, sizeof relocation) ||
            !check_relocation(plugin, &relocation)) {
            return false;
        }
    }
    return true;
}

static bool check_marked_targets(const elf *plugin, uint64_t first, uint64_t marks) {
    for (uint64_t target = first; marks != 0; target += sizeof target, marks >>= 1) {
        if ((marks & 1) != 0 && !check_target(plugin, target)) {
            return false;
        }
    }
    return true;
}

/* An even word is a target. An odd one marks, in its other bits, targets among the next words. */
static bool check_packed_relocations(const elf *plugin) {
    enum { MARKS = 63 };
    uint64_t table = tag_value(plugin, DT_RELR);
    uint64_t size = tag_value(plugin, DT_RELRSZ);
    uint64_t next = 0;
    for (uint64_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        if (!read_table(plugin, table + at, &word, sizeof word)) {
            return false;
        }
        bool is_target = (word & 1) == 0;
        if (!is_target && at == 0) {
            return malformed(plugin); /* the loader would count from address 0 of the process */
        }
        if (is_target ? !check_target(plugin, word)
                      : !check_marked_targets(plugin, next, word >> 1)) {
            return false;
        }
        next = is_target ? word + sizeof word : next + MARKS * sizeof word;
    }
    return true;
}

bool elf_vet(const uint8_t *file, size_t size, rd_fault *fault) {
    elf plugin = {.file = file, .size = size, .fault = fault};
    return read_segments(&plugin) && check_layout(&plugin) && read_tags(&plugin) &&
           check_tags(&plugin) && check_exports(&plugin) &&
           check_relocations(&plugin, DT_RELA, DT_RELASZ) &&
           check_relocations(&plugin, DT_JMPREL, DT_PLTRELSZ) &&
           check_packed_relocations(&plugin) && check_permissions(&plugin);
}
