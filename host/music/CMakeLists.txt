# retrodec-music: the worker with players.
add_library(music_adlib OBJECT adlib.cpp)
target_link_libraries(music_adlib PRIVATE host_settings PkgConfig::players)
# The project's options are for C, and the sanitizers' for its compiler.
set_target_properties(music_adlib PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF COMPILE_OPTIONS
  "-Wall;-Wextra;-Wpedantic;-Wconversion;-Wshadow;-fstack-protector-strong;$<$<BOOL:${RETRODEC_WERROR}>:-Werror>")

add_library(host_music STATIC console.c midi.c module.c music.c)
target_link_libraries(host_music PUBLIC host_runtime PRIVATE music_adlib PkgConfig::players)
