/* Makes a whole run for a caller, as the command line does. */
#ifndef HOST_LIBRARY_RUN_H
#define HOST_LIBRARY_RUN_H

#include "library/session.h"

/* Zero all but the first three. */
typedef struct library_run {
    retrodec_session *session;
    retrodec_plan plan;
    run_settings settings;
    cache_settings cache;
    rd_fault report_fault;
} library_run;

/* Turns the plan into settings, which borrow the strings of its options. */
bool library_run_prepare(library_run *self, rd_fault *fault);

/* Gives the session's totals. With a refusal it only reports that. */
const retrodec_totals *library_run_perform(library_run *self, const rd_fault *refusal);

#endif
