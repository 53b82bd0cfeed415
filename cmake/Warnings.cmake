# The warnings of the native build and of the WebAssembly one.
add_compile_options(
  -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
  $<$<C_COMPILER_ID:GNU>:-Wno-format-truncation> # snprintf is how messages are cut to size
)
