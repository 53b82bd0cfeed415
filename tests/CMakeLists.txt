# What encoders need, without cmocka: benchmarks and fuzzers use them too.
file(GLOB codecs CONFIGURE_DEPENDS support/codecs/*.c)
add_library(test_tools STATIC ${codecs} support/art.c support/art_files.c support/corpus.c
  support/disk.c support/pcx.c support/put.c support/rng.c support/roll.c)
target_include_directories(test_tools PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_tools PUBLIC host_base decoders_shared m)
set_source_files_properties(support/corpus.c PROPERTIES
  COMPILE_DEFINITIONS CORPUS_FOLDER="${PROJECT_SOURCE_DIR}/corpus")

pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
add_library(test_support STATIC support/decode.c support/ends.c support/members.c)
target_link_libraries(test_support PUBLIC
  test_tools host_harness retrodec_decoders PkgConfig::cmocka PkgConfig::jansson)

add_library(test_main OBJECT support/test_main.c)
target_link_libraries(test_main PUBLIC test_support)

# The tests' own code runs for less time than optimising it would take.
set(unoptimised -O0)

# Every NAME_test.c in a folder is a program of its own, and the test PREFIX-NAME.
function(retrodec_add_unit_tests folder prefix)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.c)
  foreach(source IN LISTS sources)
    string(REGEX REPLACE ".*/(.*)_test.c" "${prefix}-\\1" name ${source})
    add_executable(test-${name} ${source})
    target_compile_options(test-${name} PRIVATE ${unoptimised})
    target_link_libraries(test-${name} PRIVATE ${ARGN} test_support)
    add_test(NAME ${name} COMMAND test-${name})
    set_tests_properties(${name} PROPERTIES LABELS unit)
  endforeach()
endfunction()

# All of decoders/FAMILY is the one program test-FAMILY. Each NAME_test.c is the test FAMILY-NAME.
function(add_family_tests family)
  file(GLOB sources CONFIGURE_DEPENDS decoders/${family}/*.c)
  if(NOT sources)
    return()
  endif()
  add_library(tests_${family} OBJECT ${sources})
  target_compile_options(tests_${family} PRIVATE ${unoptimised})
  target_link_libraries(tests_${family} PUBLIC
    $<TARGET_NAME_IF_EXISTS:encoders_${family}> test_support)
  add_executable(test-${family})
  target_link_libraries(test-${family} PRIVATE tests_${family} test_main)
  foreach(source IN LISTS sources)
    if(source MATCHES "/(([^/]*)_test.c)$")
      add_test(NAME ${family}-${CMAKE_MATCH_2} COMMAND test-${family} ${CMAKE_MATCH_1})
      set_tests_properties(${family}-${CMAKE_MATCH_2} PROPERTIES LABELS unit)
      # So that each file may have an RD_PLUGIN of its own.
      set_source_files_properties(${source} PROPERTIES
        COMPILE_DEFINITIONS retrodec_plugin=plugin_of_${CMAKE_MATCH_2})
    endif()
  endforeach()
endfunction()

# `cmake --build build --target corpus` writes corpus/ afresh, and corpus_FAMILY one folder of it.
add_custom_target(corpus)

foreach(family IN LISTS RETRODEC_FAMILIES)
  file(GLOB sources CONFIGURE_DEPENDS encoders/${family}/*.c)
  if(sources)
    add_library(encoders_${family} STATIC ${sources})
    target_link_libraries(encoders_${family} PUBLIC test_tools decoders_${family})
  endif()
  add_family_tests(${family})

  add_executable(corpus-${family} support/corpus_main.c)
  target_compile_definitions(corpus-${family} PRIVATE FAMILY="${family}")
  target_link_libraries(corpus-${family} PRIVATE test_tools)
  if(TARGET tests_${family})
    target_link_libraries(corpus-${family} PRIVATE tests_${family})
  endif()
  add_custom_target(corpus_${family} COMMAND corpus-${family} ${PROJECT_SOURCE_DIR}/corpus/${family})
  add_dependencies(corpus corpus_${family})
endforeach()

add_family_tests(shared)
retrodec_add_unit_tests(host host host_engine)

# Opening a cache writes to its folder, so the test gets a copy.
file(COPY promises/cache-1 DESTINATION ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(test-host-stored_cache PRIVATE
  STORED_CACHE="${CMAKE_CURRENT_BINARY_DIR}/cache-1")

add_subdirectory(e2e)
add_subdirectory(library)
add_subdirectory(embed)
add_subdirectory(promises)
