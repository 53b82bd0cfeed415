#include "targets/puppet.h"

#define RD_ENTRY puppet_plugin
#include <retrodec/plugin.h>

#include "harness/verdict.h"
#include "support/put.h"

typedef enum step {
    BEGIN_PICTURE,
    BEGIN_SOUND,
    BEGIN_MAP,
    BEGIN_DATA,
    WRITE,
    FILL,
    WRITE_TEXT,
    LOOP,
    LAYER,
    OBJECT,
    END,
    FACT,
    SAVE_FACTS,
    BEGIN_SPRITE,
    OUTLINE,
    FIND,
    CHOOSE_NAME,
    BEGIN_MEMBER,
    FAIL_MEMBER,
    EXTENT,
    STEP_COUNT
} step;

typedef struct member_texts {
    rd_text name, format, artifact;
} member_texts;

/* C leaves the order of arguments and initialisers open, so each read is a statement of its own. */

/* A length byte and that many others. */
static rd_text read_text(rd_reader *in) {
    rd_text text = {.length = rd_u8(in) % RD_TEXT_MAX};
    rd_bytes(in, text.chars, text.length);
    return text;
}

static rd_point read_point(rd_reader *in) {
    rd_point point = {.x = (int32_t)rd_u32le(in)};
    point.y = (int32_t)rd_u32le(in);
    return point;
}

static void begin_picture_like(rd_reader *in, rd_picture picture) {
    picture.struct_size = sizeof picture;
    picture.width = rd_u16le(in);
    picture.height = rd_u16le(in);
    picture.pixels = rd_u8(in);
    picture.aspect.width = rd_u8(in);
    picture.aspect.height = rd_u8(in);
    rd_palette palette = {.count = rd_u16le(in)};
    rd_bytes(in, palette.colors, sizeof(rd_color));
    picture.palette = &palette;
    in->job->host->begin(in->job, RD_PICTURE, read_text(in).chars, &picture);
}

static void begin_picture(rd_reader *in) {
    begin_picture_like(in, (rd_picture){0});
}

static void begin_sprite(rd_reader *in) {
    rd_point origin = read_point(in);
    rd_picture sprite = {.has_origin = true, .origin_x = origin.x, .origin_y = origin.y};
    sprite.frame_ms = rd_u32le(in);
    begin_picture_like(in, sprite);
}

static void begin_sound(rd_reader *in) {
    rd_sound sound = {.rate = rd_u32le(in)};
    sound.channels = rd_u8(in);
    sound.bits = rd_u8(in);
    rd_begin_sound(in->job, sound, "%s", read_text(in).chars);
}

static void begin_map(rd_reader *in) {
    rd_map map = {.width = rd_u16le(in)};
    map.height = rd_u16le(in);
    map.tile_width = map.tile_height = rd_u32le(in);
    rd_text image = read_text(in);
    rd_tileset set = {.image = image.chars, .first_id = 1, .columns = rd_u32le(in)};
    set.rows = set.columns;
    const rd_tileset sets[] = {set, set};
    map.tilesets = sets;
    map.tileset_count = rd_u8(in) % (RD_COUNT(sets) + 1);
    rd_begin_map(in->job, map, "%s", read_text(in).chars);
}

static void begin_data(rd_reader *in) {
    rd_begin_data(in->job, "%s", read_text(in).chars);
}

static void write_bytes(rd_reader *in) {
    rd_copy(in, rd_u16le(in));
}

static void fill(rd_reader *in) {
    uint8_t value = rd_u8(in);
    rd_fill(in->job, value, rd_u24le(in));
}

static void write_text(rd_reader *in) {
    rd_text text = read_text(in);
    in->job->host->write_text(in->job, text.chars, text.length, rd_u8(in));
}

static void loop(rd_reader *in) {
    uint32_t start = rd_u32le(in);
    uint32_t end = rd_u32le(in);
    rd_loop(in->job, start, end, rd_u8(in));
}

static void layer(rd_reader *in) {
    rd_text name = read_text(in);
    rd_layer(in->job, name.chars, rd_u8(in));
}

static void object(rd_reader *in) {
    rd_text name = read_text(in);
    int32_t number = (int32_t)rd_u32le(in);
    const rd_property properties[] = {{name.chars, number}, {"other", INT64_MIN}};
    rd_object shape = {.x = number, .height = number, .name = name.chars, .properties = properties};
    shape.property_count = rd_u8(in) % (RD_COUNT(properties) + 1);
    rd_add_object(in->job, shape);
}

static void outline(rd_reader *in) {
    enum { POINTS_MAX = 4 };
    rd_point points[POINTS_MAX];
    rd_object shape = {.name = "outline", .points = points, .outline = rd_u8(in)};
    shape.point_count = rd_u8(in) % (POINTS_MAX + 1);
    for (size_t i = 0; i < shape.point_count; i++) {
        points[i] = read_point(in);
    }
    rd_add_object(in->job, shape);
}

static void end(rd_reader *in) {
    in->job->host->end(in->job, rd_u8(in) != 0);
}

static void fact(rd_reader *in) {
    uint32_t parent = rd_u8(in);
    rd_text key = read_text(in);
    rd_text text = read_text(in);
    rd_fact value = {.type = rd_u8(in), .text = text.chars, .number = (int64_t)text.length};
    value.encoding = rd_u8(in);
    in->job->host->fact(in->job, parent, key.length > 0 ? key.chars : NULL, &value);
}

static void save_facts(rd_reader *in) {
    uint32_t document = rd_u8(in);
    in->job->host->write_facts(in->job, document, read_text(in).chars);
}

/* What it finds goes into the open artifact. */
static void find(rd_reader *in) {
    rd_text name = read_text(in);
    rd_search search = {.name = name.chars, .flags = rd_u8(in)};
    search.skip = rd_u8(in);
    rd_reader found;
    if (rd_find(in->job, &found, search)) {
        rd_copy(&found, rd_left(&found));
    }
}

/* The member points into the texts. */
static rd_member read_member(rd_reader *in, member_texts *texts) {
    texts->name = read_text(in);
    texts->format = read_text(in);
    texts->artifact = read_text(in);
    rd_member member = {.name = texts->name.chars,
                        .name_size = texts->name.length,
                        .format = texts->format.length > 0 ? texts->format.chars : NULL,
                        .artifact = texts->artifact.length > 0 ? texts->artifact.chars : NULL};
    member.flags = rd_u8(in);
    member.encoding = rd_u8(in);
    member.index = rd_u32le(in);
    member.size = rd_u32le(in);
    return member;
}

/* It goes on to open an artifact of that name. */
static void choose_name(rd_reader *in) {
    member_texts texts;
    rd_member member = read_member(in, &texts);
    rd_text folder = read_text(in);
    rd_text suffix = read_text(in);
    rd_begin_data(in->job, "%s", rd_choose_name(in->job, member, folder.chars, suffix.chars).chars);
}

static void begin_member(rd_reader *in) {
    member_texts texts;
    rd_open_member(in->job, read_member(in, &texts));
}

static void fail_member(rd_reader *in) {
    rd_fault cause = {.kind = rd_u8(in)};
    cause.offset = rd_u32le(in);
    rd_text message = read_text(in);
    memcpy(cause.message, message.chars, message.length);
    in->job->host->fail_member(in->job, &cause);
}

static void extent(rd_reader *in) {
    rd_extent(in->job, rd_u32le(in));
}

static void decode(rd_job *job) {
    static void (*const steps[STEP_COUNT])(rd_reader *) = {
        [BEGIN_PICTURE] = begin_picture,
        [BEGIN_SOUND] = begin_sound,
        [BEGIN_MAP] = begin_map,
        [BEGIN_DATA] = begin_data,
        [WRITE] = write_bytes,
        [FILL] = fill,
        [WRITE_TEXT] = write_text,
        [LOOP] = loop,
        [LAYER] = layer,
        [OBJECT] = object,
        [END] = end,
        [FACT] = fact,
        [SAVE_FACTS] = save_facts,
        [BEGIN_SPRITE] = begin_sprite,
        [OUTLINE] = outline,
        [FIND] = find,
        [CHOOSE_NAME] = choose_name,
        [BEGIN_MEMBER] = begin_member,
        [FAIL_MEMBER] = fail_member,
        [EXTENT] = extent,
    };
    rd_reader in = rd_input(job);
    while (rd_more(&in)) {
        steps[rd_u8(&in) % STEP_COUNT](&in);
    }
}

static RD_FORMAT(puppet_format, .id = "puppet", .flags = RD_HAS_MEMBERS, .decode = decode);
static RD_FORMAT(puppet_archive, .id = "puppet-archive", .flags = RD_HAS_MEMBERS | RD_ARCHIVE,
                 .decode = decode);
RD_PLUGIN(.name = "puppet", RD_FORMATS(&puppet_format, &puppet_archive));

runtime *puppet_runtime(void) {
    static registry formats;
    static runtime *engine;
    if (engine == NULL) {
        VERIFY(registry_add(&formats, &puppet_plugin, &(rd_fault){0}));
        engine = runtime_create(&formats);
    }
    return engine;
}

static void put_step(buffer *script, step call, const char *arguments, size_t size) {
    put_u8(script, call);
    put_bytes(script, arguments, size);
}

buffer puppet_script(rd_kind kind) {
    buffer script = {0};
    if (kind == RD_FACTS) {
        put_step(&script, FACT, RD_LITERAL("\0\0\0\5\0"));
        put_step(&script, FACT, RD_LITERAL("\1\4list\0\4\0"));
        put_step(&script, FACT, RD_LITERAL("\2\0\4caf\x82\3\1"));
        put_step(&script, SAVE_FACTS, RD_LITERAL("\1\4info"));
        return script;
    }
    if (kind == RD_PICTURE) {
        put_step(&script, BEGIN_PICTURE, RD_LITERAL("\0\4\0\1\1\5\6\0\1rgba\4view"));
        put_step(&script, FILL, RD_LITERAL("\7\xfc\xff\3"));
    } else if (kind == RD_SOUND) {
        put_step(&script, BEGIN_SOUND, RD_LITERAL("\x11\x2b\0\0\1\x08\4horn"));
        put_step(&script, LOOP, RD_LITERAL("\1\0\0\0\3\0\0\0\0"));
    } else if (kind == RD_MAP) {
        put_step(&script, BEGIN_MAP, RD_LITERAL("\1\0\1\0\x10\0\0\0\3s/t\2\0\0\0\2\3map"));
        put_step(&script, LAYER, RD_LITERAL("\6things\2"));
        put_step(&script, OBJECT, RD_LITERAL("\3key\7\0\0\0\2"));
        put_step(&script, OUTLINE, RD_LITERAL("\1\0"));
        put_step(&script, OUTLINE, RD_LITERAL("\2\2\0\0\0\0\0\0\0\0\7\0\0\0\xff\xff\xff\xff"));
        put_step(&script, LAYER, RD_LITERAL("\5tiles\0"));
    } else {
        put_step(&script, BEGIN_DATA, RD_LITERAL("\4text"));
        put_step(&script, WRITE_TEXT, RD_LITERAL("\2\xb0\xb1\1"));
    }
    put_step(&script, WRITE, RD_LITERAL("\4\0wxyz"));
    put_step(&script, END, RD_LITERAL("\1"));
    return script;
}

buffer puppet_container_script(void) {
    buffer script = {0};
    put_step(&script, BEGIN_MEMBER, RD_LITERAL("\6VILE[1\3pcx\0\0\0\0\0\0\0\4\0\0\0"));
    put_step(&script, FIND, RD_LITERAL("\5*.PAL\1\0"));
    put_step(&script, END, RD_LITERAL("\1"));
    put_step(&script, BEGIN_MEMBER, RD_LITERAL("\6VILE[1\0\0\1\1\1\0\0\0\4\0\0\0"));
    put_step(&script, FAIL_MEMBER, RD_LITERAL("\2\0\0\0\0\4torn"));
    put_step(&script, CHOOSE_NAME, RD_LITERAL("\4a\\b\x82\0\0\0\1\2\0\0\0\0\0\0\0\5texts\4.txt"));
    put_step(&script, END, RD_LITERAL("\1"));
    put_step(&script, BEGIN_SPRITE,
             RD_LITERAL("\xfe\xff\xff\xff\3\0\0\0\x46\0\0\0"
                        "\1\0\1\0\4\0\0\0\0rgba\3imp"));
    put_step(&script, WRITE, RD_LITERAL("\4\0wxyz"));
    put_step(&script, END, RD_LITERAL("\1"));
    put_step(&script, EXTENT, RD_LITERAL("\x10\0\0\0"));
    return script;
}

buffer puppet_film_script(unsigned pixels) {
    static const char *const names[] = {"\3a/0", "\3a/1", "\3b/0"};
    buffer script = {0};
    for (size_t i = 0; i < RD_COUNT(names); i++) {
        put_step(&script, BEGIN_SPRITE, RD_LITERAL("\0\0\0\0\0\0\0\0\x46\0\0\0\2\0\2\0"));
        put_u8(&script, pixels);
        put_bytes(&script, RD_LITERAL("\0\0\0\1rgba"));
        put_text(&script, names[i]);
        put_step(&script, FILL, RD_LITERAL("\7"));
        put_le24(&script, (uint64_t)2 * 2 * pixels);
        put_step(&script, END, RD_LITERAL("\1"));
    }
    return script;
}
