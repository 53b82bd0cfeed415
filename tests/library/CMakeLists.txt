# libretrodec as its users see it: through the public header and the shared library.
retrodec_add_plugin(library-rogue ../plugins/rogue.c)

add_library(library_rig STATIC rig.c)
target_link_libraries(library_rig PUBLIC retrodec::retrodec host_base)
target_link_libraries(library_rig PUBLIC test_tools PkgConfig::cmocka)
target_compile_definitions(library_rig PUBLIC
  CORPUS="${PROJECT_SOURCE_DIR}/corpus/" ROGUE_PLUGIN="$<TARGET_FILE:library-rogue>")
add_dependencies(library_rig library-rogue)

retrodec_add_unit_tests(. library library_rig)
target_sources(test-library-handover PRIVATE ${PROJECT_SOURCE_DIR}/host/library/handover.c)

set(archive ${CMAKE_CURRENT_BINARY_DIR}/sounds.zip)
execute_process(COMMAND ${CMAKE_COMMAND} -E tar cf ${archive} --format=zip voc
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/corpus)
target_compile_definitions(test-library-run PRIVATE SOUNDS_ARCHIVE="${archive}")
