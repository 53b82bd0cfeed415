file(GLOB shared_sources CONFIGURE_DEPENDS shared/*.c)
add_library(decoders_shared STATIC ${shared_sources})
target_include_directories(decoders_shared PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(decoders_shared PUBLIC retrodec::plugin-api)
retrodec_compile_as_plugin(decoders_shared)

# Every folder with a plugin.c is a family. One that needs more than its sources has a family.cmake.
file(GLOB descriptors CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */plugin.c)
list(TRANSFORM descriptors REPLACE "/plugin.c" "" OUTPUT_VARIABLE families)
set(RETRODEC_FAMILIES ${families} PARENT_SCOPE)

add_library(retrodec_decoders STATIC ${CMAKE_CURRENT_BINARY_DIR}/builtin.c)
target_link_libraries(retrodec_decoders PUBLIC decoders_shared)
add_custom_target(retrodec_plugins)

foreach(family IN LISTS families)
  retrodec_add_family(${family})
  include(${family}/family.cmake OPTIONAL)
  target_link_libraries(retrodec_decoders PUBLIC decoders_${family})
  add_dependencies(retrodec_plugins plugin_${family})
  string(APPEND declarations "extern const rd_plugin rd_plugin_${family};\n")
  string(APPEND entries "&rd_plugin_${family}, ")
endforeach()

file(CONFIGURE OUTPUT builtin.c CONTENT [[
#include "builtin.h"
@declarations@
const rd_plugin *const builtin_plugins[] = {@entries@NULL};
]] @ONLY)
