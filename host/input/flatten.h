/* Lists a folder on disk with all that is below it, as an archive lists its entries. */
#ifndef HOST_INPUT_FLATTEN_H
#define HOST_INPUT_FLATTEN_H

#include "input/folder.h"
#include "input/own_files.h"

/* Lists a folder that is not listed yet, the shallowest files first, up to a number that no game
 * reaches. Links to folders, and folders that cannot be read, are passed over. */
void folder_flatten(folder *self, const own_files *own);

#endif
