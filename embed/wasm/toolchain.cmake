# Debian's clang, lld, libclang-rt-14-dev-wasm32 and wasi-libc. The C library gives memory, printf
# and iconv; the module imports nothing from WASI.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
