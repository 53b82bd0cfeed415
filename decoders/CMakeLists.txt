set(groups everyday pc consoles)

include(shared/vga_font.cmake)
retrodec_write_vga_font(vga_font.c)

file(GLOB_RECURSE shared_sources CONFIGURE_DEPENDS shared/*.c)
add_library(decoders_shared STATIC ${shared_sources} ${CMAKE_CURRENT_BINARY_DIR}/vga_font.c)
target_include_directories(decoders_shared PUBLIC . ${groups})
target_link_libraries(decoders_shared PUBLIC retrodec::plugin-api)
retrodec_compile_as_plugin(decoders_shared)

add_library(retrodec_decoders STATIC ${CMAKE_CURRENT_BINARY_DIR}/builtin.c)
target_link_libraries(retrodec_decoders PUBLIC decoders_shared)
add_custom_target(retrodec_plugins)

# Every folder of a group is a family, and so a plugin.
list(TRANSFORM groups APPEND /* OUTPUT_VARIABLE patterns)
file(GLOB folders CONFIGURE_DEPENDS ${patterns})
set(describer ${CMAKE_CURRENT_SOURCE_DIR}/../cmake/Descriptor.cmake)

foreach(folder IN LISTS folders)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
  if(NOT sources)
    continue()
  endif()
  cmake_path(GET folder FILENAME family)
  set(descriptor ${CMAKE_CURRENT_BINARY_DIR}/${family}_plugin.c)
  add_custom_command(OUTPUT ${descriptor} DEPENDS ${describer} ${sources}
    COMMAND ${CMAKE_COMMAND} -DFAMILY=${family} -DFOLDER=${folder} -DOUTPUT=${descriptor}
      -P ${describer})
  # Two targets compile it, and make must not write it for both at once.
  add_custom_target(descriptor_${family} DEPENDS ${descriptor})
  retrodec_add_family(${family} ${descriptor} ${sources})
  add_dependencies(plugin_${family} descriptor_${family})
  add_dependencies(decoders_${family} descriptor_${family})
  target_link_libraries(retrodec_decoders PUBLIC decoders_${family})
  add_dependencies(retrodec_plugins plugin_${family})
  list(APPEND families ${family})
  string(APPEND declarations "extern const rd_plugin rd_plugin_${family};\n")
  string(APPEND entries "&rd_plugin_${family}, ")
endforeach()
set(RETRODEC_FAMILIES ${families} PARENT_SCOPE)

file(CONFIGURE OUTPUT builtin.c CONTENT [[
#include "builtin.h"
@declarations@
const rd_plugin *const builtin_plugins[] = {@entries@NULL};
]] @ONLY)
