/* retrodec-thumbnailer SIZE FILE OUT.png: what a file manager runs to get a thumbnail through our
 * loader. Newer packages of gdk-pixbuf have no such program of their own. */
#include <gdk-pixbuf/gdk-pixbuf.h>
#include <stdlib.h>

enum { ARGUMENT_COUNT = 4, DECIMAL = 10, SIDE_MAX = 65535 };

static int scale_side(int side, int size, int longest) {
    return MAX(1, (int)(((gint64)side * size + longest / 2) / longest));
}

/* A new reference, or NULL if memory ran out. A small picture is not enlarged. */
static GdkPixbuf *shrink(GdkPixbuf *picture, int size) {
    int width = gdk_pixbuf_get_width(picture);
    int height = gdk_pixbuf_get_height(picture);
    int longest = MAX(width, height);
    if (longest <= size) {
        return g_object_ref(picture);
    }
    return gdk_pixbuf_scale_simple(picture, scale_side(width, size, longest),
                                   scale_side(height, size, longest), GDK_INTERP_BILINEAR);
}

static gboolean make_thumbnail(const char *path, int size, const char *target, GError **error) {
    g_autoptr(GdkPixbuf) picture = gdk_pixbuf_new_from_file(path, error);
    g_autoptr(GdkPixbuf) thumbnail = picture != NULL ? shrink(picture, size) : NULL;
    return thumbnail != NULL && gdk_pixbuf_save(thumbnail, target, "png", error, NULL);
}

int main(int argc, char **argv) {
    guint64 size = 0;
    if (argc != ARGUMENT_COUNT ||
        !g_ascii_string_to_unsigned(argv[1], DECIMAL, 1, SIDE_MAX, &size, NULL)) {
        g_printerr("usage: retrodec-thumbnailer SIZE FILE OUT.png\n");
        return EXIT_FAILURE;
    }
    g_autoptr(GError) error = NULL;
    if (!make_thumbnail(argv[2], (int)size, argv[3], &error)) {
        g_printerr("%s\n", error != NULL ? error->message : "out of memory");
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
