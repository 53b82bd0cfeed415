/* Plugins that vetting must refuse: each build of this file has the one flaw that a macro names. */
#include <retrodec/plugin.h>

#if defined(FLAW_constructor)
__attribute__((constructor)) static void too_early(void) {
    __builtin_trap();
}
#define FLAWED_GRADE RD_NO
#elif defined(FLAW_global)
static volatile rd_grade remembered = RD_BY_MAGIC;
#define FLAWED_GRADE remembered
#elif defined(FLAW_import)
#include <unistd.h>
#define FLAWED_GRADE (rd_grade) getpid()
#elif defined(FLAW_resolver)
__attribute__((used)) static rd_grade (*resolve(void))(void) {
    __builtin_trap();
}
rd_grade chosen_while_loading(void) __attribute__((ifunc("resolve")));
#define FLAWED_GRADE chosen_while_loading()
#else
#define FLAWED_GRADE RD_NO
#endif

#if defined(FLAW_clash)
#define ID "voc"
#else
#define ID "flawed"
#endif

#if defined(FLAW_version)
#undef RD_ABI_VERSION
#define RD_ABI_VERSION 99
#endif

static rd_grade probe(const rd_glimpse *file) {
    (void)file;
    return FLAWED_GRADE;
}

static void decode(rd_job *job) {
    (void)job;
}

static RD_FORMAT(flawed, .id = ID, .description = "is never loaded", .probe = probe,
                 .decode = decode);

RD_PLUGIN(.name = "flawed", RD_FORMATS(&flawed));
