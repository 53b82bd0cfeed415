pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(isal REQUIRED IMPORTED_TARGET libisal)

add_library(host_settings INTERFACE)
target_include_directories(host_settings INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(host_settings INTERFACE
  _GNU_SOURCE _FILE_OFFSET_BITS=64
  RETRODEC_VERSION="${PROJECT_VERSION}" RETRODEC_SANITIZED=$<BOOL:${RETRODEC_SANITIZE}>)
target_link_libraries(host_settings INTERFACE retrodec::plugin-api)

# Each folder is a library host_FOLDER, and may include only the folders that it links.
function(retrodec_add_part folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
  add_library(host_${folder} STATIC ${sources})
  target_link_libraries(host_${folder} PUBLIC host_settings ${ARGN})
endfunction()

retrodec_add_part(base)
retrodec_add_part(protocol host_base)
retrodec_add_part(encode host_protocol PkgConfig::isal PkgConfig::jansson)
retrodec_add_part(runtime host_encode)
retrodec_add_part(harness host_runtime)
