/* Vets a plugin before anything loads it.
 *
 * The dynamic loader runs constructors and IFUNC resolvers inside dlopen, where the sandbox must
 * still allow opening files. A plugin that passes has neither, so none of its code runs until a
 * worker is fully confined. It also has no writable global and imports only the allowed five. */
#ifndef HOST_SANDBOX_ELF_H
#define HOST_SANDBOX_ELF_H

#include <retrodec/abi.h>

bool elf_vet(const uint8_t *file, size_t size, rd_fault *fault);

#endif
