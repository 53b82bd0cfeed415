/* retrodec-music: the zygote of the workers that run plugins and have players for their songs. */
#include "music/music.h"

#include "worker/decoding.h"

int main(int argc, char **argv) {
    return decoding_main(argc, argv, music_prepare(), &music_filter);
}
