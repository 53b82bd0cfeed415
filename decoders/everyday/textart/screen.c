#include "screen.h"

#include "shared/padding.h"

const rd_option textart_options[TEXTART_OPTION_COUNT] = {
    [TEXTART_OPTION_BLINK] = {.name = "blink",
                              .description = "0 if an attribute's top bit brightens the background",
                              .type = RD_NUMBER,
                              .max = 1},
    [TEXTART_OPTION_COLUMNS] = {.name = "columns",
                                .description = "the characters in a row",
                                .type = RD_NUMBER,
                                .min = 1,
                                .max = TEXTART_COLUMNS_MAX},
};

uint32_t textart_columns(const rd_job *job, uint32_t stated) {
    const rd_value *columns = &job->options[TEXTART_OPTION_COLUMNS];
    return columns->given ? (uint32_t)columns->number : stated;
}

void textart_fill(text_cell *cells, size_t count, text_cell value) {
    for (size_t i = 0; i < count; i++) {
        cells[i] = value;
    }
}

text_cell *textart_allocate(const rd_reader *in, text_screen *screen, uint64_t count) {
    if (count == 0) {
        rd_fail(in, RD_CORRUPT, "the screen has no characters");
        return NULL;
    }
    uint64_t rows = rd_groups(count, screen->columns);
    uint64_t room = rows * screen->columns;
    if (room > TEXTART_CELLS_MAX) {
        rd_fail(in, RD_LIMIT, "the screen has more than %d characters", TEXTART_CELLS_MAX);
        return NULL;
    }
    text_cell *cells = rd_allocate(in->job, room * sizeof *cells);
    if (cells != NULL) {
        textart_fill(cells, (size_t)room, TEXTART_BLANK);
    }
    screen->cells = cells;
    screen->rows = (uint32_t)rows;
    return cells;
}

void textart_save(const sauced_file *file, text_screen screen) {
    const rd_reader *in = &file->content;
    rd_job *job = in->job;
    rd_extent(job, only_padding_left(in) ? job->input->size : rd_tell(in));

    const rd_value *blink = &job->options[TEXTART_OPTION_BLINK];
    if (blink->given) {
        screen.has_ice_colors = blink->number == 0;
    }
    size_t size = (size_t)screen.columns * screen.rows * sizeof(text_cell);
    rd_save_data(job, screen.cells, size, "screen.bin");
    text_screen_save(job, &screen);

    rd_node facts = rd_facts(job);
    rd_put_number(facts, "columns", screen.columns);
    rd_put_number(facts, "rows", screen.rows);
    rd_put_bool(facts, "ice_colors", screen.has_ice_colors);
    textart_put_sauce(facts, file);
    rd_save_facts(facts, "info.json");
}

void textart_save_bare_cells(sauced_file *file, text_screen screen, uint64_t count) {
    rd_reader *in = &file->content;
    uint64_t present = rd_min(count, rd_left(in) / sizeof(text_cell));
    if (present < count) {
        rd_damage(in, RD_TRUNCATED, "the file ends after %llu of its %llu characters",
                  (unsigned long long)present, (unsigned long long)count);
    }
    text_cell *cells = textart_allocate(in, &screen, present);
    if (cells != NULL && rd_bytes(in, cells, (size_t)present * sizeof *cells)) {
        textart_save(file, screen);
    }
}
