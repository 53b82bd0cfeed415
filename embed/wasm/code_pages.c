/* wasi-libc's iconv knows some code pages only by other names. The linker sends iconv_open here. */
#include <iconv.h>
#include <retrodec/bytes.h>

iconv_t open_converter(const char *target, const char *source) __asm__("__wrap_iconv_open");
iconv_t open_libcs_converter(const char *target, const char *source) __asm__("__real_iconv_open");

iconv_t open_converter(const char *target, const char *source) {
    static const struct {
        const char *code_page, *name;
    } aliases[] = {{"CP874", "TIS-620"},
                   {"CP932", "SHIFT_JIS"},
                   {"CP936", "GBK"},
                   {"CP949", "EUC-KR"},
                   {"CP950", "BIG5"}};
    for (size_t i = 0; i < RD_COUNT(aliases); i++) {
        if (strcmp(source, aliases[i].code_page) == 0) {
            return open_libcs_converter(target, aliases[i].name);
        }
    }
    return open_libcs_converter(target, source);
}
