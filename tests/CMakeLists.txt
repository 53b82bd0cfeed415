# What encoders need, without cmocka: benchmarks and fuzzers use them too.
add_library(test_tools STATIC support/art.c support/pcx.c support/put.c support/rng.c)
target_include_directories(test_tools PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_tools PUBLIC host_base decoders_shared)

add_library(test_support STATIC support/decode.c)
target_link_libraries(test_support PUBLIC
  test_tools host_harness retrodec_decoders PkgConfig::cmocka)

add_library(corpus_main OBJECT support/corpus.c)
target_link_libraries(corpus_main PUBLIC test_tools)

# Every NAME_test.c in a folder is a cmocka program, and the test PREFIX-NAME.
function(retrodec_add_unit_tests folder prefix)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.c)
  foreach(source IN LISTS sources)
    string(REGEX REPLACE ".*/(.*)_test.c" "${prefix}-\\1" name ${source})
    add_executable(test-${name} ${source})
    target_link_libraries(test-${name} PRIVATE ${ARGN} test_support)
    add_test(NAME ${name} COMMAND test-${name})
    set_tests_properties(${name} PROPERTIES LABELS unit)
  endforeach()
endfunction()

# `cmake --build build --target corpus` writes corpus/ afresh.
add_custom_target(corpus)

foreach(family IN LISTS RETRODEC_FAMILIES)
  file(GLOB sources CONFIGURE_DEPENDS encoders/${family}/*.c)
  add_library(encoders_${family} STATIC ${sources})
  target_link_libraries(encoders_${family} PUBLIC test_tools decoders_${family} m)
  retrodec_add_unit_tests(decoders/${family} ${family} encoders_${family})

  add_executable(corpus-${family})
  target_link_libraries(corpus-${family} PRIVATE corpus_main encoders_${family})
  add_custom_target(corpus_${family} COMMAND corpus-${family} ${PROJECT_SOURCE_DIR}/corpus/${family})
  add_dependencies(corpus corpus_${family})
endforeach()

retrodec_add_unit_tests(decoders/shared shared)
retrodec_add_unit_tests(host host host_engine)

# Opening a cache writes to its folder, so the test gets a copy.
file(COPY promises/cache-1 DESTINATION ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(test-host-stored_cache PRIVATE
  STORED_CACHE="${CMAKE_CURRENT_BINARY_DIR}/cache-1")

add_subdirectory(e2e)
add_subdirectory(library)
add_subdirectory(embed)
add_subdirectory(promises)
