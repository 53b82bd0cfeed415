include(${PROJECT_SOURCE_DIR}/plugin-api/retrodec-plugin.cmake)

# Builds the family of decoders in a folder twice over: as plugin_NAME, the shared object that
# workers load, and as decoders_NAME, a static library for programs that link it in. Only
# plugin.c, which holds the descriptor, is compiled for each.
function(retrodec_add_family name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.c)
  set(descriptor ${CMAKE_CURRENT_SOURCE_DIR}/${name}/plugin.c)
  list(REMOVE_ITEM sources ${descriptor})

  add_library(objects_${name} OBJECT ${sources})
  target_link_libraries(objects_${name} PUBLIC decoders_shared)
  retrodec_compile_as_plugin(objects_${name})

  retrodec_add_plugin(plugin_${name} ${descriptor})
  target_link_libraries(plugin_${name} PRIVATE objects_${name} decoders_shared)
  set_target_properties(plugin_${name} PROPERTIES
    OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${RETRODEC_BUILD_HELPERS}/plugins)
  install(TARGETS plugin_${name} DESTINATION ${RETRODEC_HELPER_DIR}/plugins)

  add_library(decoders_${name} STATIC ${descriptor} $<TARGET_OBJECTS:objects_${name}>)
  target_compile_definitions(decoders_${name} PRIVATE RD_ENTRY=rd_plugin_${name})
  target_link_libraries(decoders_${name} PUBLIC decoders_shared)
endfunction()
