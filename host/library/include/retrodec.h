/* libretrodec: decodes the art, sound and levels of retro games, in a sandbox.
 *
 * The library has no global state, installs no signal handler, prints nothing and never exits.
 * Any number of threads may share a `retrodec`, each with a session of its own.
 *
 * Structs may gain fields at their end. In those that you fill, zero the rest and set struct_size
 * to the struct's sizeof. Those that the library fills are only ever handed out by pointer. Enums
 * may gain values. */
#ifndef RETRODEC_H
#define RETRODEC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define RETRODEC_API __attribute__((visibility("default")))

/* Such as "1.0.0". */
RETRODEC_API const char *retrodec_version(void);

/* ---- Errors --------------------------------------------------------------------------------- */

typedef enum retrodec_error_kind {
    RETRODEC_NO_ERROR,
    RETRODEC_TRUNCATED,
    RETRODEC_CORRUPT,
    RETRODEC_UNSUPPORTED,
    RETRODEC_MISSING_COMPANION,
    RETRODEC_BAD_OPTION, /* also any other wrong use of the library */
    RETRODEC_LIMIT,
    RETRODEC_TIMEOUT,
    RETRODEC_CRASH,
    RETRODEC_IO,
    RETRODEC_CANCELLED /* by retrodec_cancel, or by a callback that returned false */
} retrodec_error_kind;

/* This one struct never grows. */
typedef struct retrodec_error {
    uint64_t offset; /* in the input, where that has a meaning */
    retrodec_error_kind kind;
    char message[256]; /* UTF-8, for a user; it may quote the input, so escape it as any text */
} retrodec_error;

/* ---- The library ---------------------------------------------------------------------------- */

typedef struct retrodec retrodec;

enum {
    /* Run decoders in the calling thread, with no sandbox or deadline: for input that you trust. */
    RETRODEC_IN_PROCESS = 1,
    RETRODEC_NO_OWN_PLUGINS = 2 /* load only those of plugin_paths */
};

typedef struct retrodec_config {
    uint32_t struct_size;
    uint32_t flags;
    /* The installed lib/retrodec. NULL: look beside the library, or the program that holds it. */
    const char *helper_folder;
    /* More plugins: files or folders, ended by NULL. One that is refused fails the opening. */
    const char *const *plugin_paths;
} retrodec_config;

/* Starts the worker program and has it load the plugins. Either argument may be NULL. */
RETRODEC_API retrodec *retrodec_open(const retrodec_config *config, retrodec_error *error);
/* Close its sessions first. It lasts until its walks are closed too. NULL is ignored. */
RETRODEC_API void retrodec_close(retrodec *library);

typedef struct retrodec_format {
    const char *id, *description;
    const char *json; /* all about it, with its options, as `retrodec formats ID --json` prints */
} retrodec_format;

/* The formats in the order of their ids, then NULL. They live as long as the library. */
RETRODEC_API const retrodec_format *retrodec_format_at(const retrodec *library, size_t index);

/* ---- Sessions ------------------------------------------------------------------------------- */

/* For one thread at a time, and not for its own callbacks, except to cancel. It keeps its workers
 * warm between calls, and shares them with no other session. */
typedef struct retrodec_session retrodec_session;

/* NULL if memory ran out. */
RETRODEC_API retrodec_session *retrodec_session_open(retrodec *library);
/* NULL is ignored. */
RETRODEC_API void retrodec_session_close(retrodec_session *session);

/* Fails the session's present call, and all later ones. Safe in any thread or signal handler. */
RETRODEC_API void retrodec_cancel(retrodec_session *session);

/* ---- Inputs --------------------------------------------------------------------------------- */

typedef enum retrodec_origin {
    RETRODEC_FROM_MEMORY = 1, /* bytes and size */
    RETRODEC_FROM_DESCRIPTOR, /* from its position to its end; it may be a pipe; it stays open */
    RETRODEC_FROM_PATH        /* a regular file, whose companions lie beside it */
} retrodec_origin;

typedef struct retrodec_input {
    uint32_t struct_size;
    retrodec_origin origin;
    const char *name; /* some formats are known by it; NULL: the path's, or none */
    const void *bytes;
    size_t size;
    const char *path;
    int descriptor;
} retrodec_input;

static inline retrodec_input retrodec_memory(const void *bytes, size_t size, const char *name) {
    retrodec_input input = {sizeof input, RETRODEC_FROM_MEMORY, name, bytes, size, NULL, -1};
    return input;
}

static inline retrodec_input retrodec_descriptor(int descriptor, const char *name) {
    retrodec_input input = {sizeof input, RETRODEC_FROM_DESCRIPTOR, name, NULL, 0, NULL,
                            descriptor};
    return input;
}

static inline retrodec_input retrodec_path(const char *path) {
    retrodec_input input = {sizeof input, RETRODEC_FROM_PATH, NULL, NULL, 0, path, -1};
    return input;
}

/* ---- Artifacts ------------------------------------------------------------------------------ */

typedef enum retrodec_kind {
    RETRODEC_PICTURE = 1, /* PNG; raw: rows from the top, without padding */
    RETRODEC_SOUND,       /* WAV; raw: interleaved frames, unsigned 8-bit or signed little-endian */
    RETRODEC_MAP,         /* Tiled JSON */
    RETRODEC_FACTS,       /* JSON */
    RETRODEC_DATA,
    RETRODEC_MEMBER /* a file in its own right, which you may decode in turn */
} retrodec_kind;

/* Only the fields of its kind are set. The size of a whole raw artifact has been checked against
 * them, so even a subverted decoder cannot lead you out of bounds. */
typedef struct retrodec_artifact {
    const char *name; /* a safe relative path; the same, with .png or .wav, when it is raw */
    retrodec_kind kind;

    uint32_t width, height; /* in pixels, or a map's in cells */
    uint32_t pixel_size;    /* 1: an index; 3: RGB; 4: RGBA */
    const uint8_t *palette; /* of a raw indexed picture: always 256 x RGBA, */
    uint32_t palette_count; /* of which this many are the picture's own */
    uint32_t aspect_width;  /* the shape of one pixel; zeros mean square */
    uint32_t aspect_height;
    uint32_t frame_ms; /* not 0: the pictures of this folder are an animation at this pace */

    uint32_t rate, channels, bits;

    /* Since 1.1. */
    bool has_origin; /* a sprite is placed by the point this far right of and below its corner */
    int32_t origin_x, origin_y;
} retrodec_artifact;

/* ---- Decoding one file ---------------------------------------------------------------------- */

enum { RETRODEC_RAW = 1 /* bare pixels and samples instead of PNG and WAV */ };

/* Any callback may be NULL. They are called in the caller's thread, and what they are given lives
 * until they return. Those of artifacts stop the call by returning false. */
typedef struct retrodec_request {
    uint32_t struct_size;
    uint32_t flags;
    /* The command line's format, opt, only, limit, no-render, isolate and guess, each as "NAME" or
     * "NAME=VALUE", and ended by NULL: {"format=maria", "opt=mode=160B", NULL}. */
    const char *const *options;
    void *context;

    /* Gets each artifact when it is whole. */
    bool (*artifact)(void *context, const retrodec_artifact *artifact, const void *bytes,
                     size_t size);

    /* Or get them as they are made, in constant memory. The offset is the artifact's size so far,
     * or less when a WAV's header is filled in. Each begin that returned true is followed by an
     * end; an artifact that is not kept was damaged or interrupted. */
    bool (*begin)(void *context, const retrodec_artifact *artifact);
    bool (*write)(void *context, uint64_t offset, const void *bytes, size_t size);
    bool (*end)(void *context, bool is_kept);

    /* Finds another file that the decoder wants, ideally in any letter case; false if there is
     * none. The name has no slash, and is not `.` or `..`. Memory and descriptors must last until
     * the call ends. With this callback, a path's own folder is not searched. */
    bool (*companion)(void *context, const char *name, retrodec_input *found);
} retrodec_request;

typedef enum retrodec_status {
    RETRODEC_OK,
    RETRODEC_PARTIAL, /* damaged; the artifacts are the undamaged part */
    RETRODEC_FAILED,
    RETRODEC_UNKNOWN /* no format recognises it */
} retrodec_status;

/* It lives until the session's next call. */
typedef struct retrodec_result {
    retrodec_status status;
    const char *format;   /* NULL if none took the file */
    retrodec_error error; /* of a partial or failed file */
    uint64_t artifact_count;
    /* For each absent companion: its name, then what was left out. Ended by NULL. */
    const char *const *missing;
} retrodec_result;

/* None of these gives NULL. The request may be NULL. An archive is unknown here, and members are
 * not decoded: a run or a walk does both. */
RETRODEC_API const retrodec_result *retrodec_decode(retrodec_session *session,
                                                    const retrodec_input *subject,
                                                    const retrodec_request *request);

/* Names the format that retrodec_decode would report, and makes no artifacts. */
RETRODEC_API const retrodec_result *retrodec_identify(retrodec_session *session,
                                                      const retrodec_input *subject,
                                                      const retrodec_request *request);

/* For hosts that are driven by events: feed a file as it arrives, then finish. Decoders seek, so
 * the work starts at the finish; until then, all beyond 4 MiB waits in an unlinked file. After a
 * false, the finish says why. It leaves the session ready for another file. */
RETRODEC_API bool retrodec_feed(retrodec_session *session, const void *bytes, size_t size);
RETRODEC_API const retrodec_result *retrodec_finish(retrodec_session *session, const char *name,
                                                    const retrodec_request *request);

/* ---- A whole run ---------------------------------------------------------------------------- */

typedef struct retrodec_plan {
    uint32_t struct_size;
    const char *const *paths; /* files, folders and archives, ended by NULL */
    /* Those of `retrodec decode`, written as in a request: {"output=out", "carve", "jobs=4", NULL}.
     * Without an output the run only identifies, and without a cache-dir it keeps no cache. */
    const char *const *options;
    void *context;
    /* Optional. Gets each file's manifest line, a JSON object, once its artifacts are whole: from
     * any of the run's threads, but from one at a time. False stops the run. */
    bool (*file)(void *context, const char *line);
} retrodec_plan;

/* It lives until the session's next call. */
typedef struct retrodec_totals {
    uint64_t ok, partial, failed, unknown; /* files */
    uint64_t cached;
    retrodec_error error;       /* why the run could not go on */
    retrodec_error cache_error; /* why the run, which went on, was not cached */
} retrodec_totals;

/* Does what `retrodec decode` does. It never gives NULL. */
RETRODEC_API const retrodec_totals *retrodec_run(retrodec_session *session,
                                                 const retrodec_plan *plan);

/* ---- A walk: a whole run into memory, a file at a time. Since 1.1 --------------------------- */

/* It runs on threads and workers of its own, and waits when each lane has a file ready. */
typedef struct retrodec_walk retrodec_walk;

enum { RETRODEC_IDENTIFY_ONLY = 2 /* make no artifacts, as `retrodec identify` */ };

/* All of it is copied. Relative paths start at the folder that is current when the walk opens. */
typedef struct retrodec_route {
    uint32_t struct_size;
    uint32_t flags;
    const char *const *paths;   /* as in a plan; may be NULL */
    const char *const *options; /* likewise, but for output, update and gallery */
    /* Optional: a file or an archive in memory, and the files that lie beside it, ended by NULL.
     * Each of these needs a name, and a companion's may have no folders. */
    const retrodec_input *subject;
    const retrodec_input *const *companions;
} retrodec_route;

typedef struct retrodec_kept {
    const retrodec_artifact *artifact;
    const void *bytes; /* as the command would write them */
    size_t size;
} retrodec_kept;

/* It is yours, and may outlive its walk. */
typedef struct retrodec_file {
    const char *line; /* of the manifest, a JSON object */
    /* The path that opens it, or the outermost file that it lies in. NULL if that is in memory. */
    const char *on_disk;
    const retrodec_kept *const *artifacts; /* in the line's order, ended by NULL */
} retrodec_file;

/* NULL on failure, which includes wrong options. The error may be NULL. */
RETRODEC_API retrodec_walk *retrodec_walk_open(retrodec *library, const retrodec_route *route,
                                               retrodec_error *error);

/* Waits at most so long for the next file, and sets `file` to it or to NULL. A container comes
 * before what it holds. Gives NULL until all files have been taken, and then the totals, which live
 * as long as the walk. Any number of threads may call it. */
RETRODEC_API const retrodec_totals *retrodec_walk_next(retrodec_walk *walk, uint32_t milliseconds,
                                                       retrodec_file **file);

/* Drops the work that is left and ends the walk's workers. Both ignore NULL. */
RETRODEC_API void retrodec_walk_close(retrodec_walk *walk);
RETRODEC_API void retrodec_file_free(retrodec_file *file);

#ifdef __cplusplus
}
#endif

#endif
