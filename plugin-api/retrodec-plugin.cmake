# How to build a shared object that retrodec accepts as a plugin.

# Keeps the compiler from calling anything but the five functions that a plugin may import.
function(retrodec_compile_as_plugin target)
  set_target_properties(${target} PROPERTIES
    C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE
    -U_FORTIFY_SOURCE -fno-builtin-strlen -fno-builtin-memchr -fno-builtin-bcmp
    -ffunction-sections -fdata-sections)
endfunction()

# gcc copies some initialisers of local variables from a nameless constant, and if that holds a
# pointer, it goes to .data. Real globals have sections of their own, and so are still refused.
function(retrodec_seal_constants target)
  set(script ${CMAKE_BINARY_DIR}/retrodec-constants.ld)
  file(CONFIGURE OUTPUT ${script}
    CONTENT "SECTIONS { .constants : { *(.data) } } INSERT AFTER .data.rel.ro;")
  include(CheckLinkerFlag)
  check_linker_flag(C LINKER:-T,${script} RETRODEC_LINKER_CAN_INSERT)
  if(RETRODEC_LINKER_CAN_INSERT)
    target_link_options(${target} PRIVATE LINKER:-T,${script})
  endif()
endfunction()

# Without the C runtime's start files a plugin has no constructor, and with RELRO its descriptors
# are read-only once it is loaded.
function(retrodec_link_as_plugin target)
  target_link_options(${target} PRIVATE
    -nostartfiles LINKER:-z,relro,-z,now,-z,noexecstack,--gc-sections)
  if(CMAKE_C_COMPILER_ID STREQUAL GNU)
    retrodec_seal_constants(${target})
  endif()
endfunction()

# retrodec_add_plugin(NAME SOURCE...) makes NAME.so.
function(retrodec_add_plugin target)
  add_library(${target} MODULE ${ARGN})
  retrodec_compile_as_plugin(${target})
  retrodec_link_as_plugin(${target})
  set_target_properties(${target} PROPERTIES PREFIX "")
  target_link_libraries(${target} PRIVATE retrodec::plugin-api)
endfunction()
