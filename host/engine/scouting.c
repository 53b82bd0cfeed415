#include "engine/scouting.h"

#include "base/fault.h"
#include "protocol/sinks.h"

/* It points into itself. */
typedef struct expedition {
    examiner tools;
    input bytes;
    standpoint place;
    companions files;
    inquiry jobs;
} expedition;

/* The file reaches only its neighbours, so that one search never starts another. What the user
 * chose for the results has no say in what a file holds. */
static bool set_out(expedition *self, region *home, const entry *file, artifact_sink sink) {
    rd_fault ignored = {0};
    if (self->tools.worker == NULL || atomic_load(self->tools.cancelled) ||
        folder_holds_own(home->files, file, self->tools.own) ||
        !folder_open(home->files, file, &self->bytes, &ignored)) {
        return false;
    }
    self->tools.target = NULL;
    self->place = (standpoint){.home = home, .name = file->name};
    self->files =
        (companions){.subject = &self->bytes, .place = &self->place, .own = self->tools.own};
    inquiry_start(&self->jobs, &self->tools, &self->files, file->name);
    job_request *request = &self->jobs.request;
    request->flags = REQUEST_ARCHIVES;
    request->format[0] = request->only[0] = request->options[0] = '\0';
    self->jobs.sink = sink;
    return true;
}

static void come_back(expedition *self) {
    inquiry_end(&self->jobs);
    companions_close(&self->files);
    input_close(&self->bytes);
}

/* Outside a game the files need not be inputs, so they are not hashed for the cache either. */
static examiner tools_for(const examiner *tools, const region *home) {
    examiner aside = *tools;
    aside.worker = lane_aside(tools->worker);
    aside.store = home->is_game ? tools->store : NULL;
    return aside;
}

static void open_container(expedition *self, const region *home) {
    if (home->is_game) {
        inquiry_open(&self->jobs, TASK_MEMBERS);
    } else {
        self->jobs.request.flags |= REQUEST_UNOPENED;
        inquiry_run(&self->jobs, TASK_MEMBERS);
    }
}

static void pass_on(const scouting *sender, const rd_fault *fatal) {
    if (fatal->kind != RD_OK) {
        *sender->fatal = *fatal;
    }
}

static bool note_name(void *names, const artifact_head *head, rd_fault *fault) {
    return buffer_append_string(names, head->name) || fault_out_of_memory(fault);
}

static void list(const void *context, region *home, const entry *file, buffer *names) {
    const scouting *sender = context;
    expedition self = {.tools = tools_for(sender->tools, home)};
    artifact_sink sink = idle_sink(names);
    sink.begin = note_name;
    if (set_out(&self, home, file, sink)) {
        self.jobs.request.flags |= REQUEST_NAMES_ONLY;
        open_container(&self, home);
        pass_on(sender, &self.jobs.fatal);
        come_back(&self);
    }
}

/* A hard link has no bytes of its own. */
static bool refuse_link(void *bytes, const artifact_head *head, rd_fault *fault) {
    (void)bytes;
    return head->shape.kind != KIND_LINK || fault_set(fault, RD_UNSUPPORTED, "it is a link");
}

typedef struct haul {
    const scouting *sender;
    spill *store;
} haul;

static bool spill_bytes(void *context, uint64_t offset, const uint8_t *bytes, size_t size,
                        rd_fault *fault) {
    const haul *self = context;
    bool is_written = spill_write_at(self->store, offset, bytes, size, fault);
    if (self->store->is_stuck) {
        pass_on(self->sender, fault);
    }
    return is_written;
}

static void drop_bytes(void *context, const rd_fault *cause) {
    (void)cause;
    const haul *self = context;
    spill_free(self->store);
}

static bool extract(const void *context, region *home, const entry *file, uint32_t number,
                    spill *bytes) {
    haul taken = {context, bytes};
    expedition self = {.tools = tools_for(taken.sender->tools, home)};
    artifact_sink sink = idle_sink(&taken);
    sink.begin = refuse_link;
    sink.write = spill_bytes;
    sink.abandon = drop_bytes;
    if (!set_out(&self, home, file, sink)) {
        return false;
    }
    self.jobs.request.wanted = number;
    open_container(&self, home);
    pass_on(taken.sender, &self.jobs.fatal);
    bool is_whole = self.jobs.answer.kept == 1 && !self.jobs.answer.halted;
    come_back(&self);
    return is_whole;
}

scout scouting_for(const scouting *sender) {
    return (scout){sender, list, extract};
}

bool scouting_finds_game(const examiner *tools, region *home, const entry *file) {
    expedition self = {.tools = *tools};
    if (!set_out(&self, home, file, idle_sink(NULL))) {
        return false;
    }
    self.jobs.request.flags |= REQUEST_UNOPENED;
    inquiry_open(&self.jobs, TASK_IDENTIFY);
    bool is_game =
        inquiry_found_archive(&self.jobs) || (self.jobs.answer.traits & TRAIT_WHOLE_GAME) != 0;
    come_back(&self);
    return is_game;
}
