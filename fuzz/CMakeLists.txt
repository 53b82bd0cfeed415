set(RETRODEC_FUZZ_ENGINE "" CACHE STRING "What links a fuzzing engine, such as -fsanitize=fuzzer")
set(RETRODEC_FUZZ_GUEST "" CACHE STRING "The sources of a plugin from outside, to be fuzzed")

file(GLOB sources CONFIGURE_DEPENDS harness/*.c mutators/*.c targets/*.c)
set(borrowed cli/census.c cli/leftovers.c cli/terminal.c library/handover.c) # in no archive
list(TRANSFORM borrowed PREPEND ${PROJECT_SOURCE_DIR}/host/)
add_library(fuzz_harness STATIC ${sources} ${borrowed})
target_include_directories(fuzz_harness PUBLIC
  ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/host/library/include)
target_link_libraries(fuzz_harness PUBLIC
  test_tools host_harness host_daemon host_dat host_unpack retrodec_decoders ${CMAKE_DL_LIBS})

# It is compiled here so that it has this build's instrumentation.
if(RETRODEC_FUZZ_GUEST)
  add_library(fuzz_guest MODULE ${RETRODEC_FUZZ_GUEST})
  target_link_libraries(fuzz_guest PRIVATE retrodec::plugin-api)
  set_target_properties(fuzz_guest PROPERTIES PREFIX "" OUTPUT_NAME guest)
  add_dependencies(fuzz_harness fuzz_guest)
  target_link_options(fuzz_harness PUBLIC -rdynamic) # it calls the engine's runtime
endif()

add_executable(retrodec-replay programs/replay.c)
target_link_libraries(retrodec-replay PRIVATE fuzz_harness)

# Every build compiles the engines' entry points, so that they cannot rot.
add_library(fuzz_entry OBJECT programs/engine.c)
target_link_libraries(fuzz_entry PUBLIC fuzz_harness)

if(RETRODEC_FUZZ_ENGINE)
  add_executable(retrodec-fuzz)
  target_link_libraries(retrodec-fuzz PRIVATE fuzz_entry ${RETRODEC_FUZZ_ENGINE})
endif()

# What fuzz/run needs to make seeds.
add_custom_target(fuzz_seed_makers)
add_dependencies(fuzz_seed_makers retrodec-replay)
foreach(family IN LISTS RETRODEC_FAMILIES)
  if(TARGET corpus-${family})
    add_dependencies(fuzz_seed_makers corpus-${family})
  endif()
endforeach()

retrodec_add_unit_tests(${PROJECT_SOURCE_DIR}/tests/fuzz fuzz fuzz_harness)
