#include "shared/midi.h"

uint32_t midi_read_quantity(rd_reader *in) {
    uint32_t value = 0;
    for (int i = 0; i < QUANTITY_SIZE_MAX; i++) {
        uint8_t byte = rd_u8(in);
        value = value << QUANTITY_BITS | byte % QUANTITY_GOES_ON;
        if (byte < QUANTITY_GOES_ON) {
            return value;
        }
    }
    rd_fail(in, RD_CORRUPT, "an event has a delay or length of more than 4 bytes");
    return 0;
}

bool midi_fail_status(const rd_reader *in, uint8_t status) {
    if (status < MIDI_IS_STATUS) {
        return rd_fail(in, RD_CORRUPT, "an event has no status, and none before it to repeat");
    }
    return rd_fail(in, RD_CORRUPT, "an event has the status 0x%02X, which no file may hold",
                   status);
}

void midi_put_notes(rd_node facts, const midi_tally *tally) {
    rd_put_number(facts, "notes", (int64_t)tally->notes);
    rd_node channels = rd_put_list(facts, "channels");
    for (int channel = 0; channel < MIDI_CHANNELS; channel++) {
        if (tally->channels >> channel & 1) {
            rd_put_number(channels, NULL, channel);
        }
    }
}
