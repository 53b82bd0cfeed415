/* Music for the OPL chips, through AdPlug, which has no interface for C. */
#include <adplug/adplug.h>
#include <adplug/silentopl.h>
#include <adplug/wemuopl.h>
#include <binstr.h>

#include <algorithm>
#include <cstdio>
#include <memory>

extern "C" {
#include "music/player.h"
}

namespace {

/* Gives the song under a made-up name, and its bank under any other. */
class song_files : public CFileProvider {
  public:
    explicit song_files(const rd_song &given)
        : song(given), extension(std::string(".") + given.kind), name("song" + extension) {
    }

    binistream *open(std::string wanted) const override {
        bool is_song = wanted == name;
        const void *bytes = is_song ? song.bytes : song.bank;
        if (bytes == nullptr) {
            return nullptr;
        }
        auto *file =
            new binisstream(const_cast<void *>(bytes), is_song ? song.size : song.bank_size);
        file->setFlag(binio::BigEndian, false);
        file->setFlag(binio::FloatIEEE);
        return file;
    }

    void close(binistream *file) const override {
        delete file;
    }

    /* Left to itself, AdPlug would go on to every other player, and some take anything. */
    std::unique_ptr<CPlayer> load(Copl *chip) const {
        CPlayers fitting;
        for (const CPlayerDesc *candidate : CAdPlug::players) {
            for (unsigned i = 0; candidate->get_extension(i) != nullptr; i++) {
                if (extension == candidate->get_extension(i)) {
                    fitting.push_back(candidate);
                }
            }
        }
        return std::unique_ptr<CPlayer>(CAdPlug::factory(name, chip, fitting, *this));
    }

  private:
    rd_song song;
    std::string extension, name;
};

struct tune {
    song_files files;
    CWemuopl chip{PLAYER_RATE, true, true};
    std::unique_ptr<CPlayer> driver = files.load(&chip);
    int subsong = -1;      /* the driver's default */
    double frames_due = 0; /* before its next tick */
};

/* Some loaders allocate whatever a file says. */
void *load(const rd_song *song) try {
    if (song->kind == nullptr) {
        return nullptr;
    }
    std::unique_ptr<tune> self(new tune{song_files(*song)});
    return self->driver != nullptr ? self.release() : nullptr;
} catch (const std::exception &) {
    return nullptr;
}

uint32_t count_tracks(void *song) {
    return static_cast<tune *>(song)->driver->getsubsongs();
}

uint32_t start(void *song, uint32_t track) {
    auto *self = static_cast<tune *>(song);
    if (track > 0) {
        self->subsong = static_cast<int>(track) - 1;
        self->driver->rewind(self->subsong);
    }
    return PLAYER_RATE;
}

/* Measuring plays the song through, and not every driver rewinds to just how it began. */
void describe(void *song, rd_song_facts *facts) {
    auto *self = static_cast<tune *>(song);
    CSilentopl no_chip;
    facts->duration_ms = static_cast<uint32_t>(std::min<unsigned long>(
        self->files.load(&no_chip)->songlength(self->subsong), PLAYER_MS_MAX));
    facts->title_encoding = RD_CP437;
    std::snprintf(facts->title, sizeof facts->title, "%s", self->driver->gettitle().c_str());
}

size_t play(void *song, int16_t *samples) {
    auto *self = static_cast<tune *>(song);
    while (self->frames_due < 1) {
        if (!self->driver->update() || !(self->driver->getrefresh() > 0)) {
            return 0;
        }
        self->frames_due += PLAYER_RATE / static_cast<double>(self->driver->getrefresh());
    }
    int frames = static_cast<int>(std::min<double>(self->frames_due, PLAYER_FRAMES));
    self->chip.update(samples, frames);
    self->frames_due -= frames;
    return static_cast<size_t>(frames);
}

void close_song(void *song) {
    delete static_cast<tune *>(song);
}

} // namespace

const player adlib_player = {load, count_tracks, start, describe, play, close_song};
