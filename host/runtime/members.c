/* The files that a plugin finds inside its input. They leave as members, or as an archive's
 * entries, whose names are the trusted side's to clean. */
#include <stdio.h>

#include "base/string_copy.h"
#include "protocol/names.h"
#include "runtime/context.h"

enum { UTF8_BYTES_MAX = 3 /* for a character of the one-byte encodings */ };

void host_choose_name(rd_job *job, const rd_member *declared, const char *folder,
                      const char *suffix, char name[RD_TEXT_MAX]) {
    job_context *context = context_of(job);
    rd_member member;
    copy_sized_struct(&member, sizeof member, declared);
    rd_text chosen = {0};
    if (!job->halted && !member_names_choose(&context->names, &member, folder, suffix, &chosen)) {
        context_out_of_memory(context);
    }
    memcpy(name, chosen.chars, RD_TEXT_MAX);
}

static void spell_entry(job_context *context, const rd_member *member, char name[ENTRY_NAME_MAX]) {
    runtime *self = context->runtime;
    rd_span text = {member->name,
                    (size_t)rd_min(member->name_size, ENTRY_NAME_MAX / UTF8_BYTES_MAX)};
    self->text.size = 0;
    if (member->encoding != RD_UTF8 && text.size > 0 &&
        charsets_convert(&self->charsets, (rd_encoding)member->encoding, text.data, text.size,
                         &self->text)) {
        text = (rd_span){self->text.data, self->text.size};
    }
    for (size_t i = 0; i < text.size; i++) {
        uint8_t byte = text.data[i];
        bool is_slash = (member->flags & RD_NO_FOLDERS) != 0 && (byte == '/' || byte == '\\');
        name[i] = (char)(byte == '\0' || is_slash ? '_' : byte);
    }
    name[text.size] = '\0';
}

static void name_member(job_context *context, const rd_member *member, char name[ENTRY_NAME_MAX]) {
    if (member->artifact != NULL) {
        string_copy(name, ENTRY_NAME_MAX, member->artifact);
    } else if (context->mode != SINK_ENTRIES) {
        host_choose_name(&context->job, member, "files", "", name);
    } else if (member->name_size > 0) {
        spell_entry(context, member, name);
    } else {
        snprintf(name, ENTRY_NAME_MAX, "%03u.bin", member->index);
    }
}

static void announce(job_context *context, const rd_member *member, const char *name) {
    if (member->size != 0 || member->format != NULL) {
        writer_member_note(&context->out, member->size, member->format);
    }
    uint32_t kind = context->mode == SINK_ENTRIES ? (uint32_t)KIND_ENTRY : RD_MEMBER;
    if (kind == KIND_ENTRY && member->encoding >= RD_FIRST_CODE_PAGE) {
        /* The sandbox can load no converter, and loading them all would slow down every start. */
        writer_record(&context->out, RECORD_CODE_PAGE, &member->encoding, sizeof member->encoding,
                      NULL, 0);
    }
    writer_begin(&context->out, &(artifact_shape){.kind = kind}, name);
}

void members_begin(job_context *context, const rd_member *member) {
    if (member->format != NULL && !is_format_id(member->format)) {
        context_misuse(context, "hinted at something that is no format's id");
    }
    char name[ENTRY_NAME_MAX];
    name_member(context, member, name);
    if (context->job.halted) {
        return;
    }
    bool is_wanted = request_wants_bytes(context->request, ++context->member_count) &&
                     context->mode != SINK_IMAGE && context->mode != SINK_FRAMES;
    context->artifact = (open_artifact){.kind = RD_MEMBER, .is_muted = !is_wanted};
    string_copy(context->artifact.name, sizeof context->artifact.name, name);
    if (is_wanted) {
        announce(context, member, name);
    } else if ((context->request->flags & REQUEST_NAMES_ONLY) != 0) {
        announce(context, member, name);
        writer_end(&context->out, true);
    }
}

bool host_begin_member(rd_job *job, const rd_member *declared) {
    job_context *context = context_of(job);
    rd_member member;
    copy_sized_struct(&member, sizeof member, declared);
    member.struct_size = sizeof member;
    if (!sink_is_free(context)) {
        return false;
    }
    members_begin(context, &member);
    if (context->artifact.kind != 0 && context->artifact.is_muted) {
        host_end(job, true);
    }
    return context->artifact.kind != 0;
}

/* An archive stays `ok`, for its entry has a line. A member may get none, at the last depth. */
void host_fail_member(rd_job *job, const rd_fault *cause) {
    job_context *context = context_of(job);
    open_artifact *artifact = &context->artifact;
    if (job->halted || artifact->kind != RD_MEMBER || artifact->is_muted) {
        host_end(job, false);
        return;
    }
    rd_fault fault = *cause;
    fault.kind = fault.kind - RD_TRUNCATED < RD_LIMIT ? fault.kind : (uint32_t)RD_CORRUPT;
    writer_fault(&context->out, RECORD_ABANDON, &fault, false);
    artifact->kind = 0;
    if (context->mode != SINK_ENTRIES) {
        rd_text message = rd_print("%s: %.*s", artifact->name, RD_TEXT_MAX - 1, cause->message);
        memcpy(fault.message, message.chars, sizeof fault.message);
        context_note_damage(context, &fault);
    }
}
