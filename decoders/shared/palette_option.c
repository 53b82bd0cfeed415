#include "shared/palette_option.h"

#include "shared/palette_file.h"

const rd_option palette_options[1] = {PALETTE_OPTION};

bool palette_open_option(rd_job *job, rd_reader *file) {
    const char *path = job->options[0].text;
    rd_reader input = rd_input(job);
    return rd_find(job, file, (rd_search){.name = path, .flags = RD_USERS_PATH}) ||
           rd_fail(&input, RD_BAD_OPTION, "the option palette names no file that can be read: %s",
                   path);
}

bool palette_refuse_option(const rd_reader *file) {
    rd_reader input = rd_input(file->job);
    const char *cause = rd_ok(file) ? "it is neither a palette file nor a picture that has one"
                                    : file->fault->message;
    return rd_fail(&input, RD_BAD_OPTION, "the option palette cannot use %s: %s",
                   file->source->name, cause);
}

static bool read_named_palette(rd_job *job, rd_palette *palette) {
    rd_reader file;
    return palette_open_option(job, &file) &&
           (palette_read_any(&file, palette) || palette_refuse_option(&file));
}

bool palette_from_option(rd_job *job, rd_palette *palette) {
    bool is_given = job->options[0].given;
    if (is_given && !read_named_palette(job, palette)) {
        palette_grey(palette);
    }
    return is_given;
}

bool palette_choose(rd_job *job, rd_palette *palette, const char *const *names, size_t count) {
    if (palette_from_option(job, palette)) {
        return true;
    }
    palette_grey(palette);
    return count > 0 && palette_from_companions(job, palette, names, count);
}

void palette_note_guess(rd_job *job, const char *wanted, const char *taken) {
    rd_missing(job, wanted, rd_print("certain colours: those of %s are a guess", taken).chars);
}
