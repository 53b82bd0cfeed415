/* Containers: the files that the input holds, under the names that it stores for them.
 *
 *     rd_fault fault;
 *     rd_reader attempt = rd_attempt(&file, &fault);
 *     if (rd_open_member(job, (rd_member){.name = name, .name_size = size, .index = i})) {
 *         rd_reader stored = rd_slice(&attempt, offset, stored_size);
 *         rd_copy(&stored, stored_size);
 *         rd_close_member(&attempt);
 *     }
 */
#ifndef RETRODEC_MEMBERS_H
#define RETRODEC_MEMBERS_H

#include "sink.h"

/* FOLDER/NAMESUFFIX, for something that is made from a member. No two calls give the same. */
static inline rd_text rd_choose_name(rd_job *job, rd_member member, const char *folder,
                                     const char *suffix) {
    if (!RD_HAS_FIELD(rd_host, job->host, choose_name)) {
        return rd_print("%s/%03u%s", folder, member.index, suffix[0] != '\0' ? suffix : ".bin");
    }
    rd_text name = {0};
    member.struct_size = sizeof member;
    job->host->choose_name(job, &member, folder, suffix, name.chars);
    name.length = rd_length(name.chars);
    return name;
}

/* False if nobody wants its bytes. Then nothing is open, and it need not be unpacked. */
static inline bool rd_open_member(rd_job *job, rd_member member) {
    member.struct_size = sizeof member;
    if (RD_HAS_FIELD(rd_host, job->host, begin_member)) {
        return job->host->begin_member(job, &member);
    }
    rd_text numbered = rd_choose_name(job, member, "files", "");
    rd_begin_member(job, "%s", member.artifact != NULL ? member.artifact : numbered.chars);
    return true;
}

/* Keeps the open member if the attempt that fed it has no fault, and says so. Otherwise that member
 * alone has failed, and the fault is cleared, so that the attempt can go on to the next. */
static inline bool rd_close_member(const rd_reader *attempt) {
    rd_job *job = attempt->job;
    if (attempt->fault->kind == RD_OK) {
        return rd_end_if_ok(attempt);
    }
    if (RD_HAS_FIELD(rd_host, job->host, fail_member)) {
        job->host->fail_member(job, attempt->fault);
    } else {
        rd_abandon(job);
        rd_report(attempt);
    }
    attempt->fault->kind = RD_OK;
    return false;
}

#endif
