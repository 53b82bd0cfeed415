# The loader that lets file managers and image viewers show our formats: the component `pixbuf`.
pkg_check_modules(pixbuf IMPORTED_TARGET gdk-pixbuf-2.0 gmodule-no-export-2.0)
if(NOT pixbuf_FOUND)
  message(STATUS "No gdk-pixbuf (libgdk-pixbuf-2.0-dev): its loader is left out")
  return()
endif()

# retrodec.xml is the one list of types: the loader and the thumbnailer take theirs from it.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS retrodec.xml)
file(STRINGS retrodec.xml types REGEX "<mime-type ")
list(TRANSFORM types REPLACE "[^\"]*\"([^\"]*)\".*" "\\1")
list(JOIN types "\",\"" quoted_types)
configure_file(retrodec.thumbnailer.in retrodec.thumbnailer @ONLY)

pkg_get_variable(pixbuf_prefix gdk-pixbuf-2.0 prefix)
pkg_get_variable(loaders gdk-pixbuf-2.0 gdk_pixbuf_moduledir)
cmake_path(RELATIVE_PATH loaders BASE_DIRECTORY ${pixbuf_prefix})
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR
  BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX}/${loaders} OUTPUT_VARIABLE way_to_library)

add_library(pixbufloader-retrodec MODULE loader.c)
target_link_libraries(pixbufloader-retrodec PRIVATE retrodec::retrodec PkgConfig::pixbuf)
target_compile_definitions(pixbufloader-retrodec PRIVATE "MIME_TYPES=\"${quoted_types}\"")
set_target_properties(pixbufloader-retrodec PROPERTIES INSTALL_RPATH $ORIGIN/${way_to_library})

add_executable(retrodec-thumbnailer thumbnailer.c)
target_link_libraries(retrodec-thumbnailer PRIVATE PkgConfig::pixbuf)
add_dependencies(pixbufloader-retrodec retrodec-thumbnailer) # they are installed together

install(TARGETS retrodec-thumbnailer COMPONENT pixbuf)
install(TARGETS pixbufloader-retrodec DESTINATION ${loaders} COMPONENT pixbuf)
install(FILES retrodec.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages COMPONENT pixbuf)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/retrodec.thumbnailer
  DESTINATION ${CMAKE_INSTALL_DATADIR}/thumbnailers COMPONENT pixbuf)
