# cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build
cmake_minimum_required(VERSION 3.25)
project(minimal_host C)

if(NOT TARGET retrodec::plugin-api)
  find_package(retrodec 1.0 REQUIRED)
endif()

add_executable(minimal-host host.c)
target_link_libraries(minimal-host PRIVATE retrodec::plugin-api ${CMAKE_DL_LIBS})
