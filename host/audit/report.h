/* dat.json: the games of each DAT that are complete, incomplete and missing. */
#ifndef HOST_AUDIT_REPORT_H
#define HOST_AUDIT_REPORT_H

#include "audit/table.h"

/* Shard 0 is a run that is not split. */
bool dat_report_write(const dat_table *table, int folder, uint32_t shard, rd_fault *fault);

/* Whether a name at the top of the output could be a report's. */
bool dat_report_reserves(const char *name);

#endif
