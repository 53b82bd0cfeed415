pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(isal REQUIRED IMPORTED_TARGET libisal)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)
pkg_check_modules(archive REQUIRED IMPORTED_TARGET libarchive)
pkg_check_modules(unarr REQUIRED IMPORTED_TARGET libunarr)
if(unarr_VERSION VERSION_LESS 1.0.0 OR unarr_VERSION VERSION_GREATER 1.1.1)
  message(FATAL_ERROR "libunarr ${unarr_VERSION} is not one of 1.0.0 to 1.1.1, whose ar_stream_s "
                      "host/unpack/rar_codec.h repeats. Compare the two, and widen this check.")
endif()
pkg_check_modules(mspack REQUIRED IMPORTED_TARGET libmspack)
pkg_check_modules(lzma REQUIRED IMPORTED_TARGET liblzma)
pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(nettle REQUIRED IMPORTED_TARGET nettle)
pkg_check_modules(expat REQUIRED IMPORTED_TARGET expat)
find_package(BZip2 REQUIRED)
find_package(Threads REQUIRED)

string(REPLACE "," "+" sanitizers "${RETRODEC_SANITIZE}") # a comma would split the expression below
add_library(host_settings INTERFACE)
target_include_directories(host_settings INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(host_settings INTERFACE
  _GNU_SOURCE _FILE_OFFSET_BITS=64
  RETRODEC_HELPER_DIR="${RETRODEC_HELPER_DIR}" RETRODEC_INSTALL_PREFIX="${CMAKE_INSTALL_PREFIX}"
  RETRODEC_VERSION="${PROJECT_VERSION}" RETRODEC_SANITIZED=$<BOOL:${sanitizers}>
  RETRODEC_HAS_PLAYERS=$<TARGET_EXISTS:retrodec-music>)
target_link_libraries(host_settings INTERFACE retrodec::plugin-api)

# Each folder is a library host_FOLDER, and may include only the folders that it links.
function(retrodec_add_part folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
  add_library(host_${folder} STATIC ${sources})
  target_link_libraries(host_${folder} PUBLIC host_settings ${ARGN})
endfunction()

retrodec_add_part(base Threads::Threads)
retrodec_add_part(protocol host_base)
retrodec_add_part(encode host_protocol PkgConfig::isal)
retrodec_add_part(runtime host_encode)
retrodec_add_part(harness host_runtime)
retrodec_add_part(sandbox host_protocol)
retrodec_add_part(worker host_sandbox host_runtime)
retrodec_add_part(pool host_runtime host_sandbox PkgConfig::jansson)
retrodec_add_part(unpack host_protocol decoders_shared PkgConfig::archive PkgConfig::isal
  PkgConfig::lzma PkgConfig::mspack PkgConfig::unarr PkgConfig::zstd BZip2::BZip2)
retrodec_add_part(dat host_protocol PkgConfig::expat)
retrodec_add_part(input host_protocol PkgConfig::jansson)
retrodec_add_part(output host_base PkgConfig::jansson)
retrodec_add_part(cache host_input host_pool PkgConfig::sqlite PkgConfig::zstd PkgConfig::nettle)
retrodec_add_part(gallery host_output)
retrodec_add_part(audit host_input host_output host_pool PkgConfig::isal PkgConfig::nettle)
retrodec_add_part(engine host_audit host_cache host_gallery)
retrodec_add_part(daemon host_engine)

list(JOIN RETRODEC_OWN_PLUGINS ".so\",\"" own_plugins)
set_source_files_properties(pool/bundle.c PROPERTIES
  COMPILE_DEFINITIONS "RETRODEC_OWN_PLUGINS=\"${own_plugins}.so\"")

add_executable(make-filters programs/make_filters.c)
target_link_libraries(make-filters PRIVATE host_settings PkgConfig::seccomp)
# MemorySanitizer cannot follow it into libseccomp.
target_compile_options(make-filters PRIVATE -fno-sanitize=all)
target_link_options(make-filters PRIVATE -fno-sanitize=all)
add_custom_command(OUTPUT filters.c COMMAND make-filters filters.c DEPENDS make-filters)
target_sources(host_sandbox PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/filters.c)

file(GLOB page_sources CONFIGURE_DEPENDS gallery/page/*)
add_custom_command(OUTPUT gallery_page.c
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=gallery_page.c -P ${CMAKE_CURRENT_SOURCE_DIR}/gallery/embed.cmake
  DEPENDS gallery/embed.cmake ${page_sources})
target_sources(host_gallery PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/gallery_page.c)

# Everything that a pool starts or loads.
add_custom_target(retrodec_helpers)
add_dependencies(retrodec_helpers retrodec_plugins)

function(retrodec_add_worker name)
  add_executable(retrodec-${name} programs/${name}.c)
  target_link_libraries(retrodec-${name} PRIVATE host_worker ${ARGN})
  set_target_properties(retrodec-${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${RETRODEC_BUILD_HELPERS})
  install(TARGETS retrodec-${name} DESTINATION ${RETRODEC_HELPER_DIR})
  add_dependencies(retrodec_helpers retrodec-${name})
endfunction()

retrodec_add_worker(worker)
retrodec_add_worker(unpack host_unpack)
retrodec_add_worker(dat host_dat)
if(TARGET PkgConfig::players)
  add_subdirectory(music)
  retrodec_add_worker(music host_music)
  set_target_properties(retrodec-music PROPERTIES LINKER_LANGUAGE C) # whose compiler has the sanitizers
endif()

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(retrodec_cli ${cli_sources})
# Loading SQLite is a twentieth of a run on one small file.
find_library(sqlite_ARCHIVE libsqlite3.a PATHS ${sqlite_LIBDIR} NO_DEFAULT_PATH)
if(RETRODEC_STATIC_SQLITE AND sqlite_ARCHIVE)
  target_link_libraries(retrodec_cli PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,${sqlite_ARCHIVE}> m)
endif()
target_link_libraries(retrodec_cli PRIVATE host_daemon)
set_target_properties(retrodec_cli PROPERTIES
  OUTPUT_NAME retrodec RUNTIME_OUTPUT_DIRECTORY ${RETRODEC_BUILD_BIN})
add_dependencies(retrodec_cli retrodec_helpers)
install(TARGETS retrodec_cli)

add_subdirectory(library)
