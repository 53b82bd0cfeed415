#include "sauce.h"

#include "shared/padding.h"
#include "shared/text.h"

#define SIGNATURE "SAUCE00"
#define COMMENTS_SIGNATURE "COMNT"

enum {
    RECORD_SIZE = 128,
    COMMENT_SIZE = 64,
    PADDING_MAX = 1024, /* behind the record, from a modem transfer */
};

_Static_assert(sizeof(sauce_record) == RECORD_SIZE, "the record has no holes");

/* Copies the record out of a file's last bytes, and gives its distance from their end, or 0. */
static size_t find_record(rd_span tail, sauce_record *record) {
    size_t farthest = (size_t)rd_min(tail.size, RECORD_SIZE + PADDING_MAX);
    for (size_t distance = RECORD_SIZE; distance <= farthest; distance++) {
        const uint8_t *start = tail.data + tail.size - distance;
        if (memcmp(start, RD_LITERAL(SIGNATURE)) == 0) {
            memcpy(record, start, RECORD_SIZE);
            return distance;
        }
        if (!is_padding(start[RECORD_SIZE - 1])) {
            break;
        }
    }
    return 0;
}

sauce_record textart_glimpse_sauce(const rd_glimpse *file) {
    sauce_record record = {0};
    find_record((rd_span){file->tail, file->tail_size}, &record);
    return record;
}

bool textart_sauce_spans(const sauce_record *sauce, uint64_t file_size) {
    uint64_t comments =
        sizeof COMMENTS_SIGNATURE - 1 + (uint64_t)sauce->comment_count * COMMENT_SIZE;
    return rd_le32(sauce->file_size) + comments + 1 + RECORD_SIZE >= file_size;
}

/* Some editors count comments that they did not write. */
static void split_off_comments(sauced_file *file) {
    uint64_t size = (uint64_t)file->sauce.comment_count * COMMENT_SIZE;
    uint64_t block_size = sizeof COMMENTS_SIGNATURE - 1 + size;
    if (size == 0 || block_size > rd_size(&file->content)) {
        return;
    }
    uint64_t start = rd_size(&file->content) - block_size;
    rd_reader block = rd_at(&file->content, start);
    if (rd_accept(&block, RD_LITERAL(COMMENTS_SIGNATURE))) {
        file->comments = rd_take(&block, size);
        file->content = rd_slice(&file->content, 0, start);
    }
}

sauced_file textart_open(rd_job *job) {
    rd_reader in = rd_input(job);
    sauced_file file = {.comments = rd_slice(&in, 0, 0)};
    size_t tail_size = (size_t)rd_min(rd_size(&in), RECORD_SIZE + PADDING_MAX);
    rd_reader last = rd_at(&in, rd_size(&in) - tail_size);
    const uint8_t *tail = rd_borrow(&last, tail_size);
    size_t distance = tail != NULL ? find_record((rd_span){tail, tail_size}, &file.sauce) : 0;
    file.content = rd_slice(&in, 0, rd_size(&in) - distance);
    split_off_comments(&file);
    return file;
}

static void put_field(rd_node parent, const char *key, const uint8_t *field, size_t room) {
    rd_put_text(parent, key, field, trimmed_length(field, room), RD_CP437);
}

/* The facts are also wanted of a file whose content is damaged. */
static void put_comments(rd_node list, const rd_reader *comments) {
    rd_fault fault;
    rd_reader in = rd_attempt(comments, &fault);
    uint8_t line[COMMENT_SIZE];
    while (rd_more(&in) && rd_bytes(&in, line, sizeof line)) {
        put_field(list, NULL, line, sizeof line);
    }
}

void textart_put_sauce(rd_node facts, const sauced_file *file) {
    const sauce_record *sauce = &file->sauce;
    if (sauce->signature[0] == 0) {
        rd_put_null(facts, "sauce");
        return;
    }
    rd_node record = rd_put_record(facts, "sauce");
    put_field(record, "title", sauce->title, sizeof sauce->title);
    put_field(record, "author", sauce->author, sizeof sauce->author);
    put_field(record, "group", sauce->group, sizeof sauce->group);
    put_field(record, "date", sauce->date, sizeof sauce->date);
    rd_put_number(record, "data_type", sauce->data_type);
    rd_put_number(record, "file_type", sauce->file_type);
    rd_put_number(record, "width", rd_le16(sauce->width));
    rd_put_number(record, "height", rd_le16(sauce->height));
    rd_put_number(record, "flags", sauce->flags);
    put_field(record, "font", sauce->font, sizeof sauce->font);
    put_comments(rd_put_list(record, "comments"), &file->comments);
}
