# cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build
# retrodec check-plugin build/toy.so heart.toy
cmake_minimum_required(VERSION 3.25)
project(toy C)

if(NOT TARGET retrodec::plugin-api)
  find_package(retrodec 1.0 REQUIRED)
endif()

retrodec_add_plugin(toy toy.c)
