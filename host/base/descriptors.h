/* How many more files this process may open. */
#ifndef HOST_BASE_DESCRIPTORS_H
#define HOST_BASE_DESCRIPTORS_H

#include <stddef.h>

/* Under its soft limit, at this moment. */
size_t descriptors_spare(void);

#endif
