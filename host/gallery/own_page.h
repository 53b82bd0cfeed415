/* Tells a gallery from a page of the user's. */
#ifndef HOST_GALLERY_OWN_PAGE_H
#define HOST_GALLERY_OWN_PAGE_H

#include <stdbool.h>

/* Whether the folder's index.html is one that some release of ours has written. */
bool gallery_is_there(int root);

#endif
