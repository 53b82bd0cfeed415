# The decoders and the runtime as WebAssembly. It is a project of its own, since it has another
# compiler and target:  cmake -S embed/wasm -B build-wasm && cmake --build build-wasm
cmake_minimum_required(VERSION 3.25)
set(CMAKE_TOOLCHAIN_FILE ${CMAKE_CURRENT_LIST_DIR}/toolchain.cmake CACHE FILEPATH "For wasm32")
set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type")
project(retrodec_wasm C)

set(root ${CMAKE_CURRENT_SOURCE_DIR}/../..)
set(CMAKE_C_STANDARD 11)
include(${root}/cmake/Warnings.cmake)
add_compile_options($<$<BOOL:${RETRODEC_WERROR}>:-Werror>)

add_library(retrodec::plugin-api INTERFACE IMPORTED)
target_include_directories(retrodec::plugin-api INTERFACE ${root}/plugin-api/include)

# In place of cmake/Plugins.cmake: here a family is only ever linked in.
function(retrodec_compile_as_plugin target)
endfunction()
function(retrodec_add_own_plugin)
endfunction()
function(retrodec_add_family name descriptor)
  add_library(objects_${name} OBJECT ${ARGN})
  target_link_libraries(objects_${name} PUBLIC decoders_shared)
  add_library(decoders_${name} STATIC ${descriptor})
  target_compile_definitions(decoders_${name} PRIVATE RD_ENTRY=rd_plugin_${name})
  target_link_libraries(decoders_${name} PUBLIC objects_${name})
endfunction()
add_subdirectory(${root}/decoders decoders)

file(GLOB runtime CONFIGURE_DEPENDS ${root}/host/runtime/*.c)
list(FILTER runtime EXCLUDE REGEX "/loader\\.c$")
set(portable
  base/buffer.c base/charset.c base/fault.c base/name_set.c base/number.c base/path.c
  encode/facts.c encode/json.c encode/tiled.c encode/wav.c
  protocol/sinks.c protocol/limits.c protocol/names.c protocol/port.c protocol/reply.c
  protocol/request.c protocol/writer.c)
list(TRANSFORM portable PREPEND ${root}/host/)
# Only fault_from_errno, which nothing here calls, expects glibc's strerror_r.
set_source_files_properties(${root}/host/base/fault.c PROPERTIES COMPILE_OPTIONS -Wno-format)

add_executable(retrodec module.c code_pages.c pictures.c ${runtime} ${portable})
set_target_properties(retrodec PROPERTIES SUFFIX .wasm)
target_include_directories(retrodec PRIVATE ${root}/host)
target_compile_definitions(retrodec PRIVATE _GNU_SOURCE RETRODEC_SANITIZED=0)
# The usual printf writes to standard error if it meets a long double, and so would import WASI.
target_link_libraries(retrodec PRIVATE retrodec_decoders c-printscan-long-double)
# With the stack lowest in memory, its overflow traps instead of reaching the data.
target_link_options(retrodec PRIVATE -nostartfiles
  LINKER:--no-entry,--export=malloc,--stack-first,-z,stack-size=1048576,--strip-debug
  LINKER:--wrap=iconv_open)

configure_file(retrodec.mjs retrodec.mjs COPYONLY)
install(TARGETS retrodec DESTINATION share/retrodec/wasm)
install(FILES retrodec.mjs example.mjs DESTINATION share/retrodec/wasm)
