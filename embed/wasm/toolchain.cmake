# Debian's clang, lld, llvm, libclang-rt-14-dev-wasm32 and wasi-libc. The C library gives memory,
# printf and iconv; the module imports nothing from WASI.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)

# CMake would fall back to GNU's, which cannot index WebAssembly.
find_program(CMAKE_AR llvm-ar REQUIRED)
find_program(CMAKE_RANLIB llvm-ranlib REQUIRED)
