# libretrodec: retrodec::retrodec is the shared library, and retrodec::static the static one.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(host_library OBJECT ${sources})
target_include_directories(host_library PUBLIC include)
target_link_libraries(host_library PUBLIC host_engine)

function(retrodec_publish target name)
  add_library(retrodec::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${name} OUTPUT_NAME retrodec LINKER_LANGUAGE C
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  target_include_directories(${target} INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  add_dependencies(${target} retrodec_helpers)
  install(TARGETS ${target} EXPORT retrodec)
endfunction()

add_library(retrodec_shared SHARED)
retrodec_publish(retrodec_shared retrodec)
target_link_libraries(retrodec_shared PRIVATE host_library)
target_link_options(retrodec_shared PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(retrodec_shared PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

# Adds all that a target links, however indirectly, to the list `needed`.
function(retrodec_gather_needs target)
  get_target_property(libraries ${target} INTERFACE_LINK_LIBRARIES)
  foreach(library IN LISTS libraries)
    if(TARGET ${library} AND NOT library IN_LIST needed)
      list(APPEND needed ${library})
      retrodec_gather_needs(${library})
    endif()
  endforeach()
  set(needed ${needed} PARENT_SCOPE)
endfunction()

set(needed "")
set(parts "")
set(system_libraries -pthread)
retrodec_gather_needs(host_library)
foreach(library IN LISTS needed)
  get_target_property(type ${library} TYPE)
  if(type STREQUAL STATIC_LIBRARY)
    list(APPEND parts $<TARGET_FILE:${library}>)
  elseif(library MATCHES "^PkgConfig::(.*)")
    list(APPEND system_libraries ${${CMAKE_MATCH_1}_LDFLAGS})
  endif()
endforeach()
set_property(GLOBAL PROPERTY RETRODEC_SYSTEM_LIBRARIES ${system_libraries})

# An archive cannot hide a name that its members share, so they are first linked into one object.
add_custom_command(OUTPUT retrodec.o
  COMMAND ${CMAKE_LINKER} -r -o retrodec.o $<TARGET_OBJECTS:host_library>
    --start-group ${parts} --end-group
  COMMAND ${CMAKE_OBJCOPY} --localize-hidden retrodec.o
  DEPENDS host_library $<TARGET_OBJECTS:host_library> ${parts}
  COMMAND_EXPAND_LISTS VERBATIM)
add_library(retrodec_static STATIC ${CMAKE_CURRENT_BINARY_DIR}/retrodec.o)
retrodec_publish(retrodec_static static)
target_link_libraries(retrodec_static INTERFACE ${system_libraries})

install(FILES include/retrodec.h TYPE INCLUDE)

# For a project that holds this one: what the package file gives to one that finds it installed.
set(retrodec_HELPER_DIR ${RETRODEC_BUILD_HELPERS} CACHE INTERNAL "The workers and the plugins")
