# cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build
cmake_minimum_required(VERSION 3.25)
project(retrodec_examples C)

if(NOT TARGET retrodec::retrodec)
  find_package(retrodec 1.0 REQUIRED)
endif()

add_executable(list-artifacts list_artifacts.c)
target_link_libraries(list-artifacts PRIVATE retrodec::retrodec)

# A program that holds the static library says where the workers are.
add_executable(decode-tree decode_tree.c)
target_link_libraries(decode-tree PRIVATE retrodec::static)
target_compile_definitions(decode-tree PRIVATE HELPER_FOLDER="${retrodec_HELPER_DIR}")
