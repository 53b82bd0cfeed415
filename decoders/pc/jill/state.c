#include "jill/state.h"

#include "jill/kinds.h"
#include "shared/padding.h"

/* An object is its type, these signed words, its flags and the address of its text. */
enum { X, Y, DX, DY, WIDTH, HEIGHT, STATE, SUBSTATE, STATE_COUNT, COUNTER, WORDS };
enum { TYPE_AT = 0, WORDS_AT = 1, FLAGS_AT = 21, TEXT_ADDRESS_AT = 23 };

enum { INVENTORY_SLOTS = 16 };

static const uint8_t player_sizes[] = {[JILL_GAME_JILL] = 70, [JILL_GAME_XARGON] = 97};

static int16_t object_word(const uint8_t *object, size_t word) {
    return (int16_t)rd_le16(object + WORDS_AT + 2 * word);
}

/* The address is where the text lay in the memory of the program that saved it. */
static bool has_text(const uint8_t *object) {
    return rd_le32(object + TEXT_ADDRESS_AT) != 0;
}

/* The length does not count the zero that follows. */
static rd_reader take_text(rd_reader *in) {
    rd_reader text = rd_take(in, rd_u16le(in));
    rd_skip(in, 1);
    return text;
}

static bool skip_player_and_texts(rd_reader *in, const jill_state *state, jill_game game) {
    rd_skip(in, player_sizes[game]);
    for (unsigned i = 0; i < state->object_count; i++) {
        if (has_text(state->objects[i])) {
            take_text(in);
        }
    }
    return rd_ok(in);
}

/* Settles on a game if, read as that game's, the texts end at this offset or later. */
static bool try_game(jill_state *state, jill_game game, uint64_t end) {
    rd_fault ignored;
    rd_reader in = rd_attempt(&state->player, &ignored);
    if (!skip_player_and_texts(&in, state, game) || rd_tell(&in) < end) {
        return false;
    }
    state->game = game;
    return true;
}

/* Only the size of the player's block tells the games apart. Xargon's can end in zeros and so
 * look like Jill's with padding, which is why the name has a say once no size fits exactly. */
static bool find_game(rd_reader *in, jill_state *state) {
    if (try_game(state, JILL_GAME_JILL, rd_size(in)) ||
        try_game(state, JILL_GAME_XARGON, rd_size(in))) {
        return true;
    }
    uint64_t end = unpadded_size(in);
    if (try_game(state, state->game, end) || try_game(state, JILL_GAME_XARGON, end)) {
        return true;
    }
    skip_player_and_texts(in, state, state->game);
    return rd_fail(in, RD_CORRUPT, "what follows the objects fits neither Jill nor Xargon");
}

bool jill_read_state(rd_reader *in, jill_state *state) {
    state->game = rd_name_matches(rd_name(in->job), "*.XR#") ? JILL_GAME_XARGON : JILL_GAME_JILL;
    const rd_reader start = *in;
    state->object_count = rd_u16le(in);
    if (!jill_object_count_valid(state->object_count)) {
        return rd_fail(&start, RD_CORRUPT, "it claims %u objects, and a map has 1 to %d",
                       state->object_count, JILL_OBJECTS_MAX);
    }
    rd_bytes(in, state->objects, state->object_count * sizeof *state->objects);
    state->player = *in;
    return rd_ok(in) && find_game(in, state);
}

void jill_write_object_layer(rd_job *job, const jill_state *state) {
    rd_layer(job, "objects", RD_LAYER_OBJECTS);
    for (unsigned i = 0; i < state->object_count; i++) {
        const uint8_t *object = state->objects[i];
        const rd_property properties[] = {{"kind", object[TYPE_AT]},
                                          {"counter", object_word(object, COUNTER)}};
        rd_text name = jill_kind_name(state->game, object[TYPE_AT]);
        rd_add_object(job, (rd_object){.name = i == 0 ? "player" : name.chars,
                                       .x = object_word(object, X),
                                       .y = object_word(object, Y),
                                       .width = object_word(object, WIDTH),
                                       .height = object_word(object, HEIGHT),
                                       .property_count = RD_COUNT(properties),
                                       .properties = properties});
    }
}

static void describe_object(rd_node record, const uint8_t *object, rd_reader *texts) {
    static const char *const names[WORDS] = {
        "x", "y", "dx", "dy", "width", "height", "state", "substate", "state_count", "counter"};
    rd_put_number(record, "type", object[TYPE_AT]);
    for (size_t word = 0; word < WORDS; word++) {
        rd_put_number(record, names[word], object_word(object, word));
    }
    rd_put_number(record, "flags", rd_le16(object + FLAGS_AT));
    if (has_text(object)) {
        rd_reader text = take_text(texts);
        size_t size = (size_t)rd_size(&text);
        rd_put_text(record, "text", rd_borrow(&text, size), size, RD_CP437);
    }
}

/* Outside saved games, much of this is whatever lay in the editor's memory. */
static void describe_player(rd_node record, rd_reader in) {
    rd_put_number(record, "level", rd_s16le(&in));
    rd_put_number(record, "health", rd_s16le(&in));
    int item_count = rd_s16le(&in);
    rd_node inventory = rd_put_list(record, "inventory");
    for (int slot = 0; slot < INVENTORY_SLOTS; slot++) {
        int item = rd_s16le(&in);
        if (slot < item_count) {
            rd_put_number(inventory, NULL, item);
        }
    }
    rd_put_number(record, "score", rd_u32le(&in));
}

void jill_describe_state(rd_node info, const jill_state *state) {
    rd_put_string(info, "game", state->game == JILL_GAME_JILL ? "jill" : "xargon");
    if (state->game == JILL_GAME_JILL) {
        describe_player(rd_put_record(info, "player"), state->player);
    }
    rd_reader texts = state->player;
    rd_skip(&texts, player_sizes[state->game]);
    rd_put_number(info, "object_count", state->object_count);
    rd_node objects = rd_put_list(info, "objects");
    for (unsigned i = 0; i < state->object_count; i++) {
        describe_object(rd_put_record(objects, NULL), state->objects[i], &texts);
    }
}
