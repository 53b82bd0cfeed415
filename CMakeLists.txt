cmake_minimum_required(VERSION 3.25)
project(retrodec VERSION 1.1.0 LANGUAGES C
  DESCRIPTION "Sandboxed streaming decoders for retro game data")

option(RETRODEC_WERROR "Treat warnings as errors" OFF)
option(RETRODEC_DEVELOPMENT "Build the tests, fuzz targets and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(RETRODEC_PIXBUF "Build the gdk-pixbuf loader, if its headers are found" ${PROJECT_IS_TOP_LEVEL})
option(RETRODEC_MUSIC "Build the worker that plays songs, if its libraries are found" ON)
set(RETRODEC_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize=")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)
include(cmake/Compiler.cmake)
include(cmake/Plugins.cmake)

if(RETRODEC_MUSIC)
  pkg_check_modules(players IMPORTED_TARGET libopenmpt adplug sonivox libgme libopusenc)
  if(players_FOUND)
    enable_language(CXX) # for AdPlug
  else()
    message(NOTICE "The libraries that play songs (see packages/build.txt) are missing: no music")
  endif()
endif()

add_subdirectory(plugin-api)
add_subdirectory(decoders)
add_subdirectory(host)
if(RETRODEC_PIXBUF)
  add_subdirectory(embed/gdk-pixbuf)
endif()
add_subdirectory(packaging)

# All that `cmake --install` takes, and none of the tests.
add_custom_target(retrodec_product)
add_dependencies(retrodec_product retrodec_cli retrodec_shared retrodec_static)
if(TARGET pixbufloader-retrodec)
  add_dependencies(retrodec_product pixbufloader-retrodec)
endif()

if(RETRODEC_DEVELOPMENT)
  pkg_check_modules(cmocka IMPORTED_TARGET cmocka)
  if(cmocka_FOUND)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench)
    add_subdirectory(fuzz)
  else()
    message(STATUS "No cmocka (libcmocka-dev): tests, fuzz targets and benchmarks are left out")
  endif()
endif()
