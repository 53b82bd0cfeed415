/* What differs between the shared objects of the two kinds of machine. The lists extend those of
 * elf.c, so each of their items ends in a comma. */
#ifndef HOST_SANDBOX_MACHINE_H
#define HOST_SANDBOX_MACHINE_H

#include <elf.h>

#if defined(__x86_64__)

#define MACHINE EM_X86_64
#define MACHINE_RELOCATION(kind) R_X86_64_##kind
#define MACHINE_WORD_RELOCATION R_X86_64_64
#define MACHINE_TAGS
#define MACHINE_IMPORTS
#define MACHINE_LIBRARIES

#elif defined(__aarch64__) && defined(__AARCH64EL__)

#define MACHINE EM_AARCH64
#define MACHINE_RELOCATION(kind) R_AARCH64_##kind
#define MACHINE_WORD_RELOCATION R_AARCH64_ABS64
/* They only say that the PLT was made with -mbranch-protection. */
#define MACHINE_TAGS DT_AARCH64_BTI_PLT, DT_AARCH64_PAC_PLT,
/* The stack protector's canary is a read-only variable of the loader, not a field of the thread. */
#define MACHINE_IMPORTS "__stack_chk_guard",
#define MACHINE_LIBRARIES "ld-linux-aarch64.so.1",

#else
#error "The sandbox is written for x86-64 and arm64."
#endif

#endif
