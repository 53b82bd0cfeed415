/* The binary contract between a decoder plugin and its host.
 *
 * A plugin is a shared object that exports one constant rd_plugin named `retrodec_plugin`. It only
 * computes: it has no constructor and no writable global, and imports nothing but memcpy, memset,
 * memmove, memcmp and what the stack protector needs. A host may therefore run any number of jobs
 * at once.
 *
 * Structs that start with struct_size may gain fields at their end; a reader of such a struct
 * treats the fields beyond that size as zero. All other layouts and all numbers here are final.
 * A new field starts beyond the struct's former size, never in the padding at its end.
 * What is marked 1.1 is unknown to earlier hosts, and the inline helpers then do without it.
 *
 * Pointers that a plugin passes to the host need only live until that call returns. */
#ifndef RETRODEC_ABI_H
#define RETRODEC_ABI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define RD_ABI_VERSION 1
#define RD_ENTRY_NAME "retrodec_plugin"

#define RD_KIB UINT64_C(1024)
#define RD_MIB (1024 * RD_KIB)

enum {
    RD_ID_MAX = 32,            /* a format's id, with its NUL */
    RD_TEXT_MAX = 200,         /* a message or an artifact's name, with its NUL */
    RD_OPTIONS_MAX = 32,       /* options of one format */
    RD_HEAD_SIZE = 64 * 1024,  /* what a probe sees of a file's start */
    RD_TAIL_SIZE = 4 * 1024,   /* and of its end */
    RD_BORROW_MAX = 128 * 1024 /* the longest run of bytes that a host lends in one piece */
};

/* ---- Input ---------------------------------------------------------------------------------- */

typedef enum rd_error {
    RD_OK,
    RD_TRUNCATED,
    RD_CORRUPT,
    RD_UNSUPPORTED,
    RD_MISSING_COMPANION,
    RD_BAD_OPTION,
    RD_LIMIT,
    RD_TIMEOUT, /* this and the following are the host's to report */
    RD_CRASH,
    RD_IO
} rd_error;

/* The first thing that went wrong while reading. */
typedef struct rd_fault {
    uint64_t offset;
    uint32_t kind; /* rd_error */
    char message[RD_TEXT_MAX];
} rd_fault;

/* A file, and the part of it that is in memory. It lives until the plugin's callback returns. */
typedef struct rd_source {
    uint64_t size;
    uint64_t window_start;
    uint64_t window_size;
    const uint8_t *window; /* moved by the next refill of this source */
    const char *name;      /* without folders, in UTF-8; may be empty */
    rd_fault fault;        /* written by the plugin; the input's fault becomes the job's error */
} rd_source;

/* The flags of an rd_search, of which the first is no grade. */
enum {
    RD_AS_PATTERN = 1, /* the name is a pattern of rd_name_matches; the source has the real name */
    RD_BESIDE = 2,     /* look only in the input's own folder */
    RD_AS_STORED = 4,  /* do not unpack it */
    RD_USERS_PATH = 8  /* the name is the text of an option, and so may be any path */
};

/* A search for a companion (1.1). */
typedef struct rd_search {
    uint32_t struct_size;
    uint32_t flags;
    uint32_t skip; /* matches to pass over, from the nearest on */
    const char *name;
} rd_search;

/* The value of a declared option, which the host has already checked. */
typedef struct rd_value {
    int64_t number;   /* a number, or the position of a choice */
    const char *text; /* never NULL */
    bool given;       /* false when this is the default */
} rd_value;

/* ---- Output --------------------------------------------------------------------------------- */

typedef struct rd_color {
    uint8_t red, green, blue, alpha;
} rd_color;

typedef struct rd_palette {
    uint32_t count; /* 1 to 256; no pixel may name a later entry */
    rd_color colors[256];
} rd_palette;

/* Each value is also the number of bytes in a pixel. */
typedef enum rd_pixels { RD_INDEXED = 1, RD_RGB = 3, RD_RGBA = 4 } rd_pixels;

/* The shape of one pixel on the original screen; zeros mean square. */
typedef struct rd_aspect {
    uint16_t width, height;
} rd_aspect;

/* Its bytes are the rows from the top, without padding. */
typedef struct rd_picture {
    uint32_t struct_size;
    uint32_t width, height;
    uint32_t pixels; /* rd_pixels */
    const rd_palette *palette;
    rd_aspect aspect;
    uint32_t frame_ms; /* not 0: it is a frame of its folder's animation, and stays this long */
    /* 1.1: a sprite is placed by the point this far right of and below its top left corner. */
    bool has_origin;
    int32_t origin_x, origin_y;
} rd_picture;

/* Its bytes are interleaved frames: unsigned if 8-bit, signed little-endian if 16-bit. */
typedef struct rd_sound {
    uint32_t struct_size;
    uint32_t rate, channels, bits;
} rd_sound;

/* A sheet of tiles of the map's own tile size. */
typedef struct rd_tileset {
    const char *image; /* the sheet's path, relative to the map's folder */
    uint32_t first_id; /* the cell value of its first tile */
    uint32_t columns, rows;
} rd_tileset;

/* Its bytes are, for each tile layer, width x height uint32_t cells by rows; 0 is empty. */
typedef struct rd_map {
    uint32_t struct_size;
    uint32_t width, height;
    uint32_t tile_width, tile_height;
    uint32_t tileset_count;
    const rd_tileset *tilesets; /* by rising first_id */
} rd_map;

enum { RD_LAYER_HIDDEN = 1, RD_LAYER_OBJECTS = 2 };

typedef struct rd_property {
    const char *name;
    int64_t value;
} rd_property;

typedef enum rd_outline { RD_RECTANGLE, RD_POINT, RD_POLYLINE } rd_outline;

typedef struct rd_point {
    int32_t x, y;
} rd_point;

/* A thing in an object layer, in pixels. */
typedef struct rd_object {
    uint32_t struct_size;
    int32_t x, y, width, height;
    uint32_t property_count;
    const rd_property *properties;
    const char *name;
    uint32_t outline;       /* 1.1, as is the rest: rd_outline */
    uint32_t point_count;   /* of a polyline: two or more */
    const rd_point *points; /* counted from x, y */
} rd_object;

typedef enum rd_kind { RD_PICTURE = 1, RD_SOUND, RD_MAP, RD_FACTS, RD_DATA, RD_MEMBER } rd_kind;

typedef enum rd_encoding {
    RD_UTF8,
    RD_CP437,
    RD_LATIN1,
    /* 1.1, and only for the names of members: from here on, a value is the number of a DOS or
     * Windows code page. A name that the host cannot read in it counts as RD_UTF8. */
    RD_FIRST_CODE_PAGE = 437,
    RD_CP932 = 932,
    RD_CP1252 = 1252
} rd_encoding;

enum { RD_NO_FOLDERS = 1 /* `/` and `\` in its name do not part folders */ };

/* A file that the input holds (1.1). The host makes its name safe and unique. */
typedef struct rd_member {
    uint32_t struct_size;
    uint32_t flags;    /* RD_NO_FOLDERS */
    uint32_t index;    /* its place in the container's table, which names it if nothing else does */
    uint32_t encoding; /* of its name; with RD_UTF8, what is not valid is read as code page 437 */
    const void *name;  /* as it is stored: any bytes, or none */
    size_t name_size;
    uint64_t size;        /* as the container states it, or 0; reported if it cannot be unpacked */
    const char *format;   /* optional: the id of the format that it probably has */
    const char *artifact; /* optional: a name as for `begin`, in place of a stored one */
} rd_member;

typedef enum rd_fact_type {
    RD_FACT_NULL,
    RD_FACT_BOOL,
    RD_FACT_NUMBER,
    RD_FACT_TEXT,
    RD_FACT_LIST,
    RD_FACT_RECORD
} rd_fact_type;

typedef struct rd_fact {
    uint32_t type;     /* rd_fact_type */
    uint32_t encoding; /* rd_encoding, of text */
    int64_t number;    /* a number, a truth value, or the size of text */
    const void *text;
} rd_fact;

/* ---- Cartridges (1.1) ----------------------------------------------------------------------- */

/* Lists of dumps know a cartridge by its plain image: its bytes without the header of a copier or
 * an emulator, in the console's own order. A host asks an RD_WHOLE_GAME format for it with
 * RD_ONLY_IMAGE. `decode` then writes RD_DATA under one of these two names, and may return. */
#define RD_IMAGE_PLACE "image-place" /* an rd_image_place, if it lies in the input as it is */
#define RD_IMAGE_BYTES "image-bytes" /* or else the image itself */

typedef struct rd_image_place {
    uint64_t offset, size;
} rd_image_place;

/* ---- Songs (1.1) ---------------------------------------------------------------------------- */

/* A synthesiser is too large for a plugin, so a host may lend these. */
typedef enum rd_player {
    RD_PLAY_MODULE = 1, /* tracker modules */
    RD_PLAY_ADLIB,      /* music for the OPL2 and OPL3 chips */
    RD_PLAY_MIDI,       /* a Standard MIDI File, on General MIDI instruments */
    RD_PLAY_CONSOLE     /* programs and logs for the sound chips of consoles */
} rd_player;

typedef struct rd_song {
    uint32_t struct_size;
    uint32_t player;   /* rd_player */
    uint32_t track;    /* of the songs in the file, from 1; 0 is the player's choice */
    const char *kind;  /* for RD_PLAY_ADLIB, which never guesses: the extension of such files */
    const void *bytes; /* NULL: the song lies in the input, at `offset` */
    uint64_t offset, size;
    const void *bank; /* optional: the file of instruments that the song needs */
    size_t bank_size;
} rd_song;

typedef struct rd_song_facts {
    uint32_t tracks;
    uint32_t duration_ms;    /* of the chosen track, up to an hour; 0 for RD_PLAY_MIDI */
    char kind[RD_ID_MAX];    /* the player's name for such files, if it has one */
    uint32_t title_encoding; /* rd_encoding */
    char title[RD_TEXT_MAX];
} rd_song_facts;

typedef enum rd_song_status {
    RD_SONG_OPEN,
    RD_SONG_REFUSED,  /* the player cannot load it, or the job is halted */
    RD_SONG_NO_TRACK, /* it has fewer tracks, and the facts say how many */
    RD_SONG_NO_PLAYER /* this host plays no songs */
} rd_song_status;

/* ---- The host ------------------------------------------------------------------------------- */

enum {
    RD_FORCED = 1,    /* the user named the format: no probe or confirm has passed */
    RD_NO_RENDER = 2, /* leave out pictures of whole levels */
    /* 1.1, and never both: the host drops all other artifacts, so their work can be saved. */
    RD_ONLY_MEMBERS = 4, /* the input is only being listed or searched */
    RD_ONLY_IMAGE = 8    /* see RD_IMAGE_PLACE */
};

enum {
    RD_CPU_AVX2 = 1, /* with BMI1, BMI2, LZCNT and POPCNT */
    RD_CPU_SHA = 2   /* 1.1: the SHA extensions, with SSE4.1 */
};

typedef struct rd_host rd_host;

/* One call of a plugin on one file. It and all that it leads to die when that call returns. */
typedef struct rd_job {
    uint32_t struct_size;
    uint32_t flags;       /* RD_FORCED and so on */
    uint32_t cpu;         /* RD_CPU_ bits */
    uint32_t halted;      /* set by the host when a budget is spent: nothing works any more */
    uint64_t read_budget; /* bytes that may still be read, counted down by the reader */
    const rd_host *host;
    rd_source *input;
    const rd_value *options; /* in the order of their declaration */
} rd_job;

/* What a job may ask for. Only the thread that was given the job may call these. A call that
 * breaks a rule or a budget halts the job, and on a halted job every call does nothing. */
struct rd_host {
    uint32_t struct_size;

    /* Moves the window so that it holds these bytes, which lie inside the file. size is at most
     * RD_BORROW_MAX. False only if the job is halted. */
    bool (*refill)(rd_job *job, rd_source *source, uint64_t offset, size_t size);
    /* Halts the job because read_budget does not cover a read. */
    void (*overspend)(rd_job *job);
    /* A file beside the input, in any letter case, or NULL. Each call gives a new source. */
    rd_source *(*companion)(rd_job *job, const char *name);
    /* Notes which artifacts were left out for want of a companion. */
    void (*missing)(rd_job *job, const char *name, const char *left_out);
    /* Notes damage without stopping anything. The first note is the job's error. */
    void (*damage)(rd_job *job, const rd_fault *fault);

    /* Zeroed memory, aligned for any scalar, or NULL if the job is halted. */
    void *(*allocate)(rd_job *job, size_t size);
    /* Frees a block and everything allocated after it. */
    void (*release)(rd_job *job, void *block);

    /* Opens an artifact; only one is open at a time. Its shape is the rd_picture, rd_sound or
     * rd_map that its kind calls for, or NULL for data and members. A name is a relative path
     * of letters, digits and `._-`, no part of which starts with a dot. */
    void (*begin)(rd_job *job, uint32_t kind, const char *name, const void *shape);
    /* Adds to the open artifact, in pieces of any size (whole cells, for a map). */
    void (*write)(rd_job *job, const void *bytes, size_t size);
    /* Adds text to the open artifact, as UTF-8. */
    void (*write_text)(rd_job *job, const void *text, size_t size, uint32_t encoding);
    /* Marks frames [start, end) of the open sound as a loop; 0 plays is endless. */
    void (*loop)(rd_job *job, uint32_t start, uint32_t end, uint32_t plays);
    /* Starts the next layer of the open map. */
    void (*layer)(rd_job *job, const char *name, uint32_t flags);
    void (*object)(rd_job *job, const rd_object *object);
    /* Closes the open artifact, or takes it back and frees its name. One that is not whole is
     * never kept. */
    void (*end)(rd_job *job, bool keep);

    /* Adds a fact to a record (under key) or a list (key is NULL), and gives the handle of a new
     * list or record. Parent 0 starts a document. Facts can be added at any time. */
    uint32_t (*fact)(rd_job *job, uint32_t parent, const char *key, const rd_fact *fact);
    /* Writes a document while no artifact is open, and ends the life of all its handles. */
    void (*write_facts)(rd_job *job, uint32_t document, const char *name);

    /* The rest is of 1.1. */

    /* The nearest file of this name in the input's game, in any folder or container, or NULL. One
     * that an RD_PACKED format takes comes unpacked, or else with a fault. */
    rd_source *(*find)(rd_job *job, const rd_search *search);
    /* Gives FOLDER/NAMESUFFIX, a name for an artifact that no earlier call of this job gave. */
    void (*choose_name)(rd_job *job, const rd_member *member, const char *folder,
                        const char *suffix, char name[RD_TEXT_MAX]);
    /* Opens a member, under files/ unless it has a name of the plugin's own. False if nobody wants
     * its bytes: then nothing is open, and it need not be unpacked. */
    bool (*begin_member)(rd_job *job, const rd_member *member);
    /* Takes back the open member, which is reported as failed for this cause. */
    void (*fail_member)(rd_job *job, const rd_fault *cause);
    /* Says that the format accounts for the input up to this offset. The greatest counts, and what
     * follows it is reported unless it is padding. */
    void (*extent)(rd_job *job, uint64_t end);

    /* Loads a song in place of the last, while no artifact is open, and gives its facts unless they
     * are NULL. A host may halt the job here, and run it again where its players are. */
    rd_song_status (*open_song)(rd_job *job, const rd_song *song, rd_song_facts *facts);
    /* Plays the open song once, for at most so long, into RD_DATA that is Opus in Ogg, and closes
     * it. False if nothing was kept, as when all was silence. */
    bool (*render_song)(rd_job *job, uint32_t seconds, const char *name);
};

/* ---- The plugin ----------------------------------------------------------------------------- */

/* How strongly a file looks like a format. Formats are tried from the highest grade down. */
typedef enum rd_grade {
    RD_NO,
    RD_BY_NAME,      /* the name fits, perhaps with the size */
    RD_BY_GUESS,     /* a heuristic that unrelated files pass now and then */
    RD_BY_STRUCTURE, /* fields that agree with each other or with the file's size */
    RD_BY_MAGIC,     /* a signature */
    /* 1.1: for what many formats look like. Despite its number it is the lowest, below RD_BY_NAME,
     * and earlier hosts take it for RD_NO. */
    RD_LAST_RESORT
} rd_grade;

/* What a probe sees. Head and tail overlap in a short file. */
typedef struct rd_glimpse {
    uint32_t struct_size;
    uint64_t size;
    const char *name;
    const uint8_t *head;
    size_t head_size;
    const uint8_t *tail;
    size_t tail_size;
    bool is_hinted; /* 1.1: its container expects this format, which goes first at any grade */
} rd_glimpse;

typedef enum rd_option_type { RD_NUMBER, RD_CHOICE, RD_TEXT } rd_option_type;

typedef struct rd_option {
    const char *name;
    const char *description;
    uint32_t type;        /* rd_option_type */
    int64_t min, max;     /* of a number, which is written in decimal or as 0x hexadecimal */
    const char *choices;  /* "first|second" */
    const char *fallback; /* the default as a user would write it; NULL if it depends on the file */
} rd_option;

enum {
    RD_EXPERIMENTAL = 1, /* never checked against a real file */
    RD_HAS_MEMBERS = 2,  /* may write members, so it is decoded to list or to find them */
    /* The rest are of 1.1. The next two need RD_HAS_MEMBERS. */
    RD_ARCHIVE = 4,     /* it is shown as a folder, whose entries its members are */
    RD_PACKED = 8,      /* a lone member is the file itself, unpacked, and stands in its place */
    RD_DEFERS = 16,     /* it leaves a file to any archive reader that takes it */
    RD_WHOLE_GAME = 32, /* such a file is a game by itself, as a cartridge is */
    /* Its probe cannot be sure, so it runs only if the user asks for guesses, and whatever grade it
     * gives comes after every other format and every archive reader. The grade RD_BY_GUESS is
     * another matter: that needs no asking. Earlier hosts run the probe always. */
    RD_GUESSES = 64
};

typedef struct rd_format {
    uint32_t struct_size;
    uint32_t flags; /* RD_EXPERIMENTAL and so on */
    const char *id; /* lower-case letters, digits and dashes */
    const char *description;
    const char *recognition; /* how it is recognised, for people */
    const char *artifacts;   /* what it writes, for people */
    const rd_option *options;
    uint32_t option_count;
    uint64_t memory; /* the most that it holds from the arena at once */

    /* Grades a file cheaply. NULL if only the user or a container's hint chooses the format. */
    rd_grade (*probe)(const rd_glimpse *file);
    /* Optional: settles what the probe could not see. It writes nothing. False, or a fault in
     * the input, passes the file on to the runner-up. */
    bool (*confirm)(rd_job *job);
    /* Writes the artifacts. Without damage the file is `ok`; with damage it is `partial` if any
     * artifact was kept, else `failed`. */
    void (*decode)(rd_job *job);
} rd_format;

/* A rule for cutting embedded files out of other files. */
typedef struct rd_carver {
    uint32_t struct_size;
    uint32_t signature_size; /* 3 to 32 */
    const char *signature;
    const char *mask;      /* optional: the bits of each signature byte that count */
    const char *extension; /* without the dot */
    const char *format;    /* optional: files of this format are scanned from their measured end */

    /* The size of the file that starts at this offset of the input, or 0 if it is none.
     * It writes nothing and has no arena. A fault that it leaves is forgotten. */
    uint64_t (*measure)(rd_job *job, uint64_t offset);

    uint64_t signature_at; /* 1.1: where in its file the signature lies; at most 65,535 */
} rd_carver;

typedef struct rd_plugin {
    uint32_t abi_version;
    uint32_t struct_size;
    const char *name;
    const rd_format *const *formats; /* ended by NULL; may be NULL */
    const rd_carver *const *carvers; /* likewise */
    /* 1.1, likewise: formats that can do nothing without players, and that other hosts never see */
    const rd_format *const *song_formats;
} rd_plugin;

#endif
