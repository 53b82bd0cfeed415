/* minimal-host PLUGIN.so FILE >pictures.pam
 *
 * The least that a host must do to run a plugin: it decodes one file and writes its pictures as
 * Netpbm's PAM. It has no sandbox and no budgets, so it is for files that you trust. */
#include <dlfcn.h>
#include <retrodec/bytes.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct host_job {
    rd_job job; /* first, so that the plugin's pointer leads here */
    rd_value options[RD_OPTIONS_MAX];
    uint32_t pixels; /* of the open picture, or 0 */
    rd_palette palette;
    rd_fault damage; /* the first */
} host_job;

_Noreturn static void die(const char *message) {
    fprintf(stderr, "minimal-host: %s\n", message);
    exit(EXIT_FAILURE);
}

static void begin(rd_job *job, uint32_t kind, const char *name, const void *shape) {
    host_job *self = (host_job *)job;
    const rd_picture *picture = shape;
    self->pixels = kind == RD_PICTURE ? picture->pixels : 0;
    if (self->pixels == RD_INDEXED) {
        self->palette = *picture->palette;
    }
    if (self->pixels != 0) {
        printf("P7\n# %s\nWIDTH %u\nHEIGHT %u\nMAXVAL 255\n%s\nENDHDR\n", name, picture->width,
               picture->height,
               self->pixels == RD_RGB ? "DEPTH 3\nTUPLTYPE RGB" : "DEPTH 4\nTUPLTYPE RGB_ALPHA");
    }
}

static void write_bytes(rd_job *job, const void *bytes, size_t size) {
    const host_job *self = (host_job *)job;
    for (size_t i = 0; self->pixels == RD_INDEXED && i < size; i++) {
        fwrite(&self->palette.colors[((const uint8_t *)bytes)[i]], sizeof(rd_color), 1, stdout);
    }
    if (self->pixels > RD_INDEXED) {
        fwrite(bytes, 1, size, stdout);
    }
}

static void *allocate(rd_job *job, size_t size) {
    void *block = calloc(1, (size_t)rd_max(size, 1));
    job->halted |= block == NULL;
    return block;
}

static void damage(rd_job *job, const rd_fault *fault) {
    host_job *self = (host_job *)job;
    self->damage = self->damage.kind == RD_OK ? *fault : self->damage;
}

/* A host must offer every function, even if it has no use for it. The window is the whole file, so
 * it never needs a refill, and the process ends too soon to release anything. */
/* NOLINTBEGIN(misc-unused-parameters) */
#pragma GCC diagnostic ignored "-Wunused-parameter"
/* clang-format off */
static bool refill(rd_job *job, rd_source *source, uint64_t offset, size_t size) { return true; }
static void overspend(rd_job *job) { job->halted = true; }
static rd_source *companion(rd_job *job, const char *name) { return NULL; }
static void missing(rd_job *job, const char *name, const char *left_out) {}
static void release(rd_job *job, void *block) {}
static void write_text(rd_job *job, const void *text, size_t size, uint32_t encoding) {}
static void loop(rd_job *job, uint32_t start, uint32_t end, uint32_t plays) {}
static void layer(rd_job *job, const char *name, uint32_t flags) {}
static void object(rd_job *job, const rd_object *added) {}
static void end(rd_job *job, bool keep) {}
static uint32_t fact(rd_job *job, uint32_t parent, const char *key, const rd_fact *added) { return 1; }
static void write_facts(rd_job *job, uint32_t document, const char *name) {}
/* clang-format on */
/* NOLINTEND(misc-unused-parameters) */

static const rd_host host = {sizeof host, refill,  overspend, companion,   missing,    damage,
                             allocate,    release, begin,     write_bytes, write_text, loop,
                             layer,       object,  end,       fact,        write_facts};

static rd_source read_whole(const char *path) {
    FILE *file = fopen(path, "rb");
    long size = file != NULL && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    uint8_t *bytes = size >= 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)size + 1) : NULL;
    if (bytes == NULL || fread(bytes, 1, (size_t)size, file) != (size_t)size) {
        die("the file cannot be read");
    }
    fclose(file);
    const char *slash = strrchr(path, '/');
    return (rd_source){.size = (uint64_t)size,
                       .window_size = (uint64_t)size,
                       .window = bytes,
                       .name = slash != NULL ? slash + 1 : path};
}

/* The value of a choice is its position in "first|second". */
static rd_value default_value(const rd_option *option) {
    const char *text = option->fallback != NULL ? option->fallback : "";
    rd_value value = {.text = text,
                      .number = option->type == RD_NUMBER ? strtoll(text, NULL, 0) : 0};
    size_t length = strlen(text);
    const char *choice = option->choices;
    while (option->type == RD_CHOICE && length > 0 &&
           (strcspn(choice, "|") != length || strncmp(choice, text, length) != 0)) {
        choice += strcspn(choice, "|") + 1;
        value.number++;
    }
    return value;
}

static bool takes(host_job *self, const rd_format *format, rd_grade grade) {
    rd_source *input = self->job.input;
    size_t tail_size = (size_t)rd_min(input->size, RD_TAIL_SIZE);
    const rd_glimpse file = {sizeof file,
                             input->size,
                             input->name,
                             input->window,
                             (size_t)rd_min(input->size, RD_HEAD_SIZE),
                             input->window + input->size - tail_size,
                             tail_size};
    for (uint32_t i = 0; i < format->option_count; i++) {
        self->options[i] = default_value(&format->options[i]);
    }
    input->fault.kind = RD_OK;
    return format->probe != NULL && format->probe(&file) == grade &&
           (format->confirm == NULL || format->confirm(&self->job)) && input->fault.kind == RD_OK;
}

_Noreturn static void decode(host_job *self, const rd_format *format) {
    self->damage.kind = RD_OK;
    format->decode(&self->job);
    damage(&self->job, &self->job.input->fault);
    if (self->damage.kind != RD_OK || self->job.halted) {
        die(self->job.halted ? "out of memory" : self->damage.message);
    }
    exit(EXIT_SUCCESS);
}

int main(int argc, char **argv) {
    void *handle = argc == 3 ? dlopen(argv[1], RTLD_NOW) : NULL;
    const rd_plugin *plugin = handle != NULL ? dlsym(handle, RD_ENTRY_NAME) : NULL;
    if (plugin == NULL || plugin->abi_version != RD_ABI_VERSION || plugin->formats == NULL) {
        die(argc == 3 ? "that is no plugin of this version" : "usage: minimal-host PLUGIN.so FILE");
    }
    rd_source input = read_whole(argv[2]);
    host_job self = {.job = {.struct_size = sizeof(rd_job),
                             .read_budget = UINT64_MAX,
                             .host = &host,
                             .input = &input,
                             .options = self.options}};
    for (rd_grade grade = RD_BY_MAGIC; grade > RD_NO; grade--) {
        for (const rd_format *const *format = plugin->formats; *format != NULL; format++) {
            if (takes(&self, *format, grade)) {
                decode(&self, *format);
            }
        }
    }
    die("no format of the plugin recognises the file");
}
