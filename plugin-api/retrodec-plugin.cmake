# How to build a shared object that retrodec accepts as a plugin.

# Keeps the compiler from calling anything but the five functions that a plugin may import.
function(retrodec_compile_as_plugin target)
  set_target_properties(${target} PROPERTIES
    C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE
    -U_FORTIFY_SOURCE -fno-builtin-strlen -fno-builtin-memchr -fno-builtin-bcmp
    -ffunction-sections -fdata-sections)
endfunction()

# retrodec_add_plugin(NAME SOURCE...) makes NAME.so. Without the C runtime's start files it has no
# constructor, and with RELRO its descriptors are read-only once it is loaded.
function(retrodec_add_plugin target)
  add_library(${target} MODULE ${ARGN})
  retrodec_compile_as_plugin(${target})
  set_target_properties(${target} PROPERTIES PREFIX "")
  target_link_libraries(${target} PRIVATE retrodec::plugin-api)
  target_link_options(${target} PRIVATE
    -nostartfiles LINKER:-z,relro,-z,now,-z,noexecstack,--gc-sections)
endfunction()
