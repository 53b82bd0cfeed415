include(${PROJECT_SOURCE_DIR}/plugin-api/retrodec-plugin.cmake)

# Compiles a family of decoders, and makes of it decoders_NAME, a static library for programs that
# link it in.
function(retrodec_add_family name descriptor)
  add_library(objects_${name} OBJECT ${ARGN})
  target_link_libraries(objects_${name} PUBLIC decoders_shared)
  retrodec_compile_as_plugin(objects_${name})
  if(RETRODEC_SANITIZE STREQUAL "thread") # a decoder has no thread and no writable global
    target_compile_options(objects_${name} PRIVATE -fno-sanitize=thread)
    target_compile_options(decoders_shared PRIVATE -fno-sanitize=thread)
  endif()

  add_library(decoders_${name} STATIC ${descriptor} $<TARGET_OBJECTS:objects_${name}>)
  target_compile_definitions(decoders_${name} PRIVATE RD_ENTRY=rd_plugin_${name})
  target_link_libraries(decoders_${name} PUBLIC decoders_shared)
endfunction()

# Links the objects of one or more families into NAME.so, in a folder below the helpers'.
function(retrodec_add_own_plugin name folder descriptor)
  retrodec_add_plugin(plugin_${name} ${descriptor})
  target_link_libraries(plugin_${name} PRIVATE ${ARGN} decoders_shared)
  # Every probe runs on every file, and by their names they come to share a few pages.
  target_link_options(plugin_${name} PRIVATE LINKER:--sort-section=name)
  set_target_properties(plugin_${name} PROPERTIES
    OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${RETRODEC_BUILD_HELPERS}${folder})
  install(TARGETS plugin_${name} DESTINATION ${RETRODEC_HELPER_DIR}${folder})
  add_dependencies(retrodec_plugins plugin_${name})
endfunction()
