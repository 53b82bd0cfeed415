# Language, warnings and sanitizers for every target of the project.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_C_FLAGS_SANITIZE "-O1 -gline-tables-only -fno-omit-frame-pointer")
if(RETRODEC_QUICK_BUILD) # for a fuzzer that will run for seconds
  string(APPEND CMAKE_C_FLAGS_SANITIZE " -O0")
endif()

include(${CMAKE_CURRENT_LIST_DIR}/Warnings.cmake)
add_compile_options(-fstack-protector-strong $<$<BOOL:${RETRODEC_WERROR}>:-Werror>)
add_link_options(LINKER:-z,relro,-z,now,-z,noexecstack,--as-needed)

if(RETRODEC_SANITIZE)
  add_compile_options(-fsanitize=${RETRODEC_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${RETRODEC_SANITIZE})
  # The checks keep clang from unrolling loops, and a tool that opts out leaves their flags unused.
  add_compile_options("$<$<C_COMPILER_ID:Clang>:-Wno-pass-failed;-Qunused-arguments>")
endif()

# The build tree has the shape of an install prefix, so programs find their helpers the same way.
set(RETRODEC_HELPER_DIR lib/retrodec)
set(RETRODEC_BUILD_BIN ${PROJECT_BINARY_DIR}/bin)
set(RETRODEC_BUILD_HELPERS ${PROJECT_BINARY_DIR}/${RETRODEC_HELPER_DIR})
