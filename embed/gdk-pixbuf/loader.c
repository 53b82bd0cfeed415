/* A gdk-pixbuf loader: shows a file's first picture, which is decoded in retrodec's sandbox. */
#define GDK_PIXBUF_ENABLE_BACKEND
#include <gdk-pixbuf/gdk-pixbuf.h>
#include <retrodec.h>
#include <string.h>

enum { INDEXED = 1, RGB = 3, RGBA = 4, BITS_PER_SAMPLE = 8, FILE_SIZE_MAX = 256 << 20 };

typedef struct loading {
    GdkPixbufModuleSizeFunc tell_size;
    GdkPixbufModulePreparedFunc tell_prepared;
    GdkPixbufModuleUpdatedFunc tell_updated;
    gpointer listener;

    retrodec *library;
    retrodec_session *session;
    GByteArray *file;
    bool has_picture;
    GdkPixbuf *pixbuf; /* NULL if there was no memory for the picture */
} loading;

static void copy_row(guchar *target, const retrodec_artifact *picture, const uint8_t *row) {
    if (picture->pixel_size != INDEXED) {
        memcpy(target, row, (size_t)picture->width * picture->pixel_size);
        return;
    }
    for (size_t x = 0; x < picture->width; x++) {
        memcpy(target + x * RGBA, picture->palette + (size_t)row[x] * RGBA, RGBA);
    }
}

/* The first picture ends the job. */
static bool take_artifact(void *context, const retrodec_artifact *artifact, const void *bytes,
                          size_t size) {
    loading *self = context;
    if (artifact->kind != RETRODEC_PICTURE) {
        return true;
    }
    self->has_picture = true;
    self->pixbuf = gdk_pixbuf_new(GDK_COLORSPACE_RGB, artifact->pixel_size != RGB, BITS_PER_SAMPLE,
                                  (int)artifact->width, (int)artifact->height);
    for (size_t y = 0; self->pixbuf != NULL && y < artifact->height; y++) {
        size_t stride = (size_t)gdk_pixbuf_get_rowstride(self->pixbuf);
        copy_row(gdk_pixbuf_get_pixels(self->pixbuf) + y * stride, artifact,
                 (const uint8_t *)bytes + y * (size / artifact->height));
    }
    return false;
}

static gboolean fail(GError **error, GdkPixbufError code, const char *message) {
    g_set_error(error, GDK_PIXBUF_ERROR, (gint)code, "retrodec: %s", message);
    return FALSE;
}

static void loading_free(loading *self) {
    if (self->pixbuf != NULL) {
        g_object_unref(self->pixbuf);
    }
    g_byte_array_unref(self->file);
    retrodec_session_close(self->session);
    retrodec_close(self->library);
    g_free(self);
}

static gpointer begin_load(GdkPixbufModuleSizeFunc tell_size,
                           GdkPixbufModulePreparedFunc tell_prepared,
                           GdkPixbufModuleUpdatedFunc tell_updated, gpointer listener,
                           GError **error) {
    retrodec_error cause;
    loading *self = g_new(loading, 1);
    *self = (loading){.tell_size = tell_size,
                      .tell_prepared = tell_prepared,
                      .tell_updated = tell_updated,
                      .listener = listener,
                      .file = g_byte_array_new(),
                      .library = retrodec_open(NULL, &cause)};
    self->session = self->library != NULL ? retrodec_session_open(self->library) : NULL;
    if (self->session == NULL) {
        fail(error, GDK_PIXBUF_ERROR_FAILED,
             self->library == NULL ? cause.message : "out of memory");
        loading_free(self);
        return NULL;
    }
    return self;
}

static gboolean load_increment(gpointer context, const guchar *bytes, guint size, GError **error) {
    loading *self = context;
    if (size > FILE_SIZE_MAX - self->file->len) {
        return fail(error, GDK_PIXBUF_ERROR_INSUFFICIENT_MEMORY, "the file is too large to show");
    }
    g_byte_array_append(self->file, bytes, size);
    return TRUE;
}

/* A listener that asks for a size of 0 wanted only to hear the size. Other sizes are met by
 * gdk-pixbuf itself. */
static void announce(const loading *self) {
    const int width = gdk_pixbuf_get_width(self->pixbuf);
    const int height = gdk_pixbuf_get_height(self->pixbuf);
    int wanted_width = width;
    int wanted_height = height;
    self->tell_size(&wanted_width, &wanted_height, self->listener);
    if (wanted_width != 0 && wanted_height != 0) {
        self->tell_prepared(self->pixbuf, NULL, self->listener);
        self->tell_updated(self->pixbuf, 0, 0, width, height, self->listener);
    }
}

static gboolean explain(const loading *self, const retrodec_result *result, GError **error) {
    if (self->has_picture) {
        return fail(error, GDK_PIXBUF_ERROR_INSUFFICIENT_MEMORY, "out of memory");
    }
    if (result->error.kind != RETRODEC_NO_ERROR) {
        return fail(error, GDK_PIXBUF_ERROR_CORRUPT_IMAGE, result->error.message);
    }
    return fail(error, GDK_PIXBUF_ERROR_UNKNOWN_TYPE,
                result->format != NULL ? "it holds no picture" : "no format recognises it");
}

static const retrodec_result *decode(loading *self, bool renders) {
    /* Somebody is waiting for a thumbnail, and whatever is decoded is held in memory. */
    const char *const options[] = {"limit=time=5", "limit=pixels=64M", "limit=output=256M",
                                   renders ? NULL : "no-render", NULL};
    const retrodec_input input = retrodec_memory(self->file->data, self->file->len, NULL);
    const retrodec_request request = {.struct_size = sizeof request,
                                      .flags = RETRODEC_RAW,
                                      .options = options,
                                      .context = self,
                                      .artifact = take_artifact};
    return retrodec_decode(self->session, &input, &request);
}

/* Whole levels and a cartridge's sheets are the last resort: they are large, or mostly code. */
static gboolean stop_load(gpointer context, GError **error) {
    loading *self = context;
    const retrodec_result *result = decode(self, false);
    if (!self->has_picture && result->format != NULL && result->error.kind == RETRODEC_NO_ERROR) {
        result = decode(self, true);
    }
    gboolean is_loaded = self->pixbuf != NULL || explain(self, result, error);
    if (is_loaded) {
        announce(self);
    }
    loading_free(self);
    return is_loaded;
}

G_MODULE_EXPORT void fill_vtable(GdkPixbufModule *module);
G_MODULE_EXPORT void fill_info(GdkPixbufFormat *info);

void fill_vtable(GdkPixbufModule *module) {
    module->begin_load = begin_load;
    module->load_increment = load_increment;
    module->stop_load = stop_load;
}

void fill_info(GdkPixbufFormat *info) {
    /* Only a gdk-pixbuf that does not ask the MIME database looks at these. */
    static const GdkPixbufModulePattern signatures[] = {{"\x0a\x05\x01", NULL, 80},
                                                        {" ATARI7800", "x         ", 100},
                                                        {"Digital Dimensions\x1a", NULL, 100},
                                                        {"CMAP", NULL, 80},
                                                        {"FORM    ILBM", "    xxxx    ", 100},
                                                        {"FORM    PBM ", "    xxxx    ", 100},
                                                        {"    \x11\xaf", "xxxx  ", 80},
                                                        {"    \x12\xaf", "xxxx  ", 80},
                                                        {"XBIN\x1a", NULL, 100},
                                                        {"NES\x1a", NULL, 100},
                                                        {NULL, NULL, 0}};
    static const char *const types[] = {MIME_TYPES, NULL};
    static const char *const extensions[] = {"pcx", "a78", "lbm", "ilbm", "fli",
                                             "flc", "ans", "xb",  "nes",  NULL};
    info->name = "retrodec";
    info->description = "Retro game graphics";
    info->signature = (GdkPixbufModulePattern *)signatures;
    info->mime_types = (gchar **)types;
    info->extensions = (gchar **)extensions;
    info->flags = GDK_PIXBUF_FORMAT_THREADSAFE;
    info->license = "MIT";
}
