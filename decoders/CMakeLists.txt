set(groups everyday pc consoles)

# Programs that embed one plugin know these by their files. Every other family is in the plugin of
# its group.
set(families_with_a_plugin atari7800 dos duke1 hocus jazz jill music oracle skyroads voc xge yoshi)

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

# Makes the source of a descriptor that lists the formats and carving rules of these sources.
function(retrodec_describe output name)
  set(script ${CMAKE_CURRENT_SOURCE_DIR}/../cmake/Descriptor.cmake)
  add_custom_command(OUTPUT ${output} DEPENDS ${script} ${ARGN} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} "-DSOURCES=${ARGN}" -DOUTPUT=${output} -P ${script})
endfunction()

# Every folder of a group is a family.
foreach(group IN LISTS groups)
  file(GLOB folders CONFIGURE_DEPENDS ${group}/*)
  foreach(folder IN LISTS folders)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
    if(NOT sources)
      continue()
    endif()
    cmake_path(GET folder FILENAME family)
    retrodec_describe(${family}_builtin.c ${family} ${sources})
    retrodec_add_family(${family} ${family}_builtin.c ${sources})
    target_link_libraries(retrodec_decoders PUBLIC decoders_${family})
    list(APPEND families ${family})
    string(APPEND declarations "extern const rd_plugin rd_plugin_${family};\n")
    string(APPEND entries "&rd_plugin_${family}, ")

    set(plugin ${group})
    if(family IN_LIST families_with_a_plugin)
      set(plugin ${family})
    endif()
    list(APPEND plugins ${plugin})
    list(APPEND sources_of_${plugin} ${sources})
    list(APPEND objects_of_${plugin} objects_${family})
  endforeach()
endforeach()
set(RETRODEC_FAMILIES ${families} PARENT_SCOPE)

list(REMOVE_DUPLICATES plugins)
foreach(plugin IN LISTS plugins)
  retrodec_describe(${plugin}_plugin.c ${plugin} ${sources_of_${plugin}})
  retrodec_add_own_plugin(${plugin} /plugins ${plugin}_plugin.c ${objects_of_${plugin}})
  list(APPEND all_sources ${sources_of_${plugin}})
  list(APPEND all_objects ${objects_of_${plugin}})
endforeach()
set(RETRODEC_OWN_PLUGINS ${plugins} PARENT_SCOPE)

# All of them once more, in the one file that is loaded in their place: see host/pool/bundle.h.
retrodec_describe(decoders_plugin.c decoders ${all_sources})
retrodec_add_own_plugin(decoders "" decoders_plugin.c ${all_objects})
if(TARGET plugin_decoders)
  list(TRANSFORM plugins REPLACE ".+" "$<TARGET_FILE:plugin_\\0>" OUTPUT_VARIABLE files)
  list(TRANSFORM plugins PREPEND plugin_)
  add_dependencies(plugin_decoders ${plugins})
  set_target_properties(plugin_decoders PROPERTIES LINK_DEPENDS "${files}") # so it is the newest
endif()

file(CONFIGURE OUTPUT builtin.c CONTENT [[
#include "builtin.h"
@declarations@
const rd_plugin *const builtin_plugins[] = {@entries@NULL};
]] @ONLY)
