/* A plugin whose files are text that says what to do as a container, a packer or a seeker of
 * companions. The first word chooses the format. */
#include <retrodec/plugin.h>

/* Reads up to a separator or the end, and moves over the separator. */
static rd_text read_until(rd_reader *in, char separator) {
    rd_text text = {0};
    for (char next = 0; rd_more(in) && (next = (char)rd_u8(in)) != separator;) {
        text.chars[text.length] = next;
        text.length += text.length + 1 < RD_TEXT_MAX;
    }
    return text;
}

static rd_reader read_body(rd_job *job) {
    rd_reader in = rd_input(job);
    read_until(&in, ' ');
    return in;
}

/* Lines of NAME|HINT|BYTES. The bytes `broken` fail their member. */
static void unpack_lines(rd_job *job) {
    rd_reader in = read_body(job);
    for (uint32_t index = 0; rd_more(&in); index++) {
        rd_text name = read_until(&in, '|');
        rd_text hint = read_until(&in, '|');
        rd_text bytes = read_until(&in, '\n');
        rd_member member = {.index = index, .name = name.chars, .name_size = name.length};
        member.format = hint.length > 0 ? hint.chars : NULL;
        member.size = bytes.length;
        rd_fault fault;
        rd_reader attempt = rd_attempt(&in, &fault);
        if (rd_open_member(job, member)) {
            rd_write(job, bytes.chars, bytes.length - rd_name_matches(bytes.chars, "broken"));
            if (rd_name_matches(bytes.chars, "broken")) {
                rd_fail(&attempt, RD_CORRUPT, "it is broken");
            }
            rd_close_member(&attempt);
        }
    }
}

static void copy_body(rd_job *job) {
    rd_reader in = read_body(job);
    rd_begin_member(job, "000.bin");
    rd_copy(&in, rd_left(&in));
    rd_end(job);
}

static void save_name(rd_job *job) {
    rd_save_data(job, rd_name(job), rd_length(rd_name(job)), "name.txt");
}

/* A digit of flags, a digit of matches to skip, and a name. The option stands in for the name. */
static void ask(rd_job *job) {
    rd_reader in = read_body(job);
    rd_search search = {.flags = rd_u8(&in) - (uint32_t)'0'};
    search.skip = rd_u8(&in) - (uint32_t)'0';
    rd_text name = read_until(&in, '\n');
    search.name = job->options[0].given ? job->options[0].text : name.chars;
    rd_reader found;
    if (!rd_find(job, &found, search)) {
        rd_missing(job, search.name, "found.txt");
    } else if (rd_report(&found)) {
        rd_begin_data(job, "found.txt");
        rd_write(job, found.source->name, rd_length(found.source->name));
        rd_write(job, RD_LITERAL("="));
        rd_copy(&found, rd_left(&found));
        rd_end(job);
    }
}

/* A frame for each digit, which is its delay; then a map with each outline. */
static void draw(rd_job *job) {
    rd_reader in = read_body(job);
    rd_picture frame = {.width = 1, .height = 1, .pixels = RD_RGB};
    frame.has_origin = true;
    frame.origin_x = -3;
    frame.origin_y = 7;
    for (unsigned i = 0; rd_more(&in); i++) {
        frame.frame_ms = rd_u8(&in) - (uint32_t)'0';
        rd_save_picture(job, frame, (const uint8_t *)"rgb", "frames/%03u.png", i);
    }
    const rd_point ends[] = {{0, 0}, {5, -6}};
    rd_begin_map(job, (rd_map){.width = 1, .height = 1, .tile_width = 8, .tile_height = 8},
                 "m.tmj");
    rd_layer(job, "things", RD_LAYER_OBJECTS);
    rd_add_object(job, (rd_object){.x = 1, .y = 2, .outline = RD_POINT});
    rd_add_object(job, (rd_object){.outline = RD_POLYLINE, .point_count = 2, .points = ends});
    rd_end(job);
}

#define PROBE(word, grade) \
    static rd_grade probe_##word(const rd_glimpse *file) { \
        return rd_head_has(file, 0, RD_LITERAL(#word " ")) ? (grade) : RD_NO; \
    }

PROBE(crate, RD_BY_MAGIC)
PROBE(box, RD_BY_STRUCTURE)
PROBE(wrap, RD_BY_MAGIC)
PROBE(ask, RD_BY_MAGIC)
PROBE(draw, RD_BY_MAGIC)
PROBE(cart, RD_BY_MAGIC)
PROBE(plain, RD_LAST_RESORT)

static rd_grade probe_stub(const rd_glimpse *file) {
    return rd_name_matches(file->name, "*.stub") ? RD_BY_MAGIC : RD_NO;
}

static rd_grade probe_named(const rd_glimpse *file) {
    return rd_name_matches(file->name, "*.named") ? RD_BY_NAME : RD_NO;
}

static const rd_option ask_options[] = {{.name = "from", .type = RD_TEXT}};

RD_FORMAT(crate, .id = "crate", .flags = RD_HAS_MEMBERS, .probe = probe_crate,
          .decode = unpack_lines);
RD_FORMAT(box, .id = "box", .flags = RD_HAS_MEMBERS | RD_ARCHIVE, .probe = probe_box,
          .decode = unpack_lines);
RD_FORMAT(wrap, .id = "wrap", .flags = RD_HAS_MEMBERS | RD_PACKED, .probe = probe_wrap,
          .decode = copy_body);
RD_FORMAT(seeker, .id = "ask", RD_OPTIONS(ask_options), .probe = probe_ask, .decode = ask);
RD_FORMAT(drawing, .id = "draw", .probe = probe_draw, .decode = draw);
RD_FORMAT(cart, .id = "cart", .flags = RD_WHOLE_GAME, .probe = probe_cart, .decode = save_name);
RD_FORMAT(plain, .id = "a-plain", .probe = probe_plain, .decode = save_name);
RD_FORMAT(stub, .id = "stub", .flags = RD_DEFERS, .probe = probe_stub, .decode = save_name);
RD_FORMAT(named, .id = "named", .probe = probe_named, .decode = save_name);
RD_FORMAT(hinted, .id = "hinted", .decode = save_name);

RD_PLUGIN(.name = "crate", RD_FORMATS(&crate, &box, &wrap, &seeker, &drawing, &cart, &plain, &stub,
                                      &named, &hinted));
