#include "jazz/tables.h"

#include "jazz/pascal.h"

static rd_node put_slot(rd_node table, uint32_t slot) {
    return rd_put_record(table, rd_print("%u", slot).chars);
}

static void put_label(rd_node record, const jazz_label *label) {
    jazz_put_string(record, "name", jazz_field(label->field, JAZZ_LABEL_ROOM));
}

static bool is_blank(const uint8_t *bytes, size_t size) {
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0;
}

void jazz_put_events(rd_node info, const jazz_event_table *events) {
    rd_node table = rd_put_record(info, "events");
    for (uint32_t slot = 0; slot < events->count; slot++) {
        const uint8_t *record = events->records + slot * events->record_size;
        if (is_blank(record, events->record_size)) {
            continue;
        }
        rd_node event = put_slot(table, slot);
        if (events->labels != NULL) {
            put_label(event, &events->labels[slot]);
        }
        for (const jazz_event_field *field = events->fields; field->key != NULL; field++) {
            rd_put_number(event, field->key, record[field->offset]);
        }
        rd_put_hex(event, "raw", record, events->record_size);
    }
}

static void put_frames(rd_node record, const jazz_animation *animation) {
    rd_node frames = rd_put_list(record, "frames");
    for (size_t i = 0; i < animation->frame_count; i++) {
        rd_node frame = rd_put_list(frames, NULL);
        rd_put_number(frame, NULL, animation->sprites[i]);
        rd_put_number(frame, NULL, animation->x_offsets[i]);
        rd_put_number(frame, NULL, animation->y_offsets[i]);
    }
}

void jazz_put_animations(rd_node info, const rd_reader *place, const jazz_animation *animations,
                         const jazz_label *labels, uint32_t count) {
    rd_node table = rd_put_record(info, "animations");
    for (uint32_t slot = 0; slot < count; slot++) {
        const jazz_animation *animation = &animations[slot];
        if (animation->frame_count > JAZZ_FRAMES_MAX) {
            rd_damage(place, RD_CORRUPT, "animation %u claims %u frames, and has room for %d", slot,
                      animation->frame_count, JAZZ_FRAMES_MAX);
        } else if (animation->frame_count > 0) {
            rd_node record = put_slot(table, slot);
            put_label(record, &labels[slot]);
            put_frames(record, animation);
        }
    }
}

/* Events count sounds from 1, so the slots do too. */
void jazz_put_sounds(rd_node info, const uint8_t *table, uint32_t count) {
    const uint8_t *names = table + count * sizeof(uint16_t);
    rd_node sounds = rd_put_record(info, "sounds");
    for (uint32_t i = 0; i < count; i++) {
        rd_span name = jazz_field(names + i * (1 + JAZZ_STEM_ROOM), JAZZ_STEM_ROOM);
        if (name.size > 0) {
            rd_node sound = put_slot(sounds, i + 1);
            jazz_put_string(sound, "name", name);
            rd_put_number(sound, "rate", rd_le16(table + i * sizeof(uint16_t)));
        }
    }
}
