# What version 1 promised. The folders hold copies of its headers, and code that is built against
# those alone: never change them. If a test here fails, the change breaks somebody's binary.

add_library(promised-plugin MODULE abi-1/plugin.c)
target_include_directories(promised-plugin PRIVATE abi-1)
retrodec_compile_as_plugin(promised-plugin)
target_link_options(promised-plugin PRIVATE -nostartfiles)

add_executable(test-promises library-1/program.c)
target_include_directories(test-promises PRIVATE library-1 ..)
target_compile_definitions(test-promises PRIVATE _GNU_SOURCE PLUGIN="$<TARGET_FILE:promised-plugin>")
# By its file, since its target would bring today's header along.
target_link_libraries(test-promises PRIVATE $<TARGET_FILE:retrodec_shared> PkgConfig::cmocka)
target_link_options(test-promises PRIVATE LINKER:-rpath,$<TARGET_FILE_DIR:retrodec_shared>)
add_dependencies(test-promises retrodec_shared promised-plugin)
add_test(NAME promises-version-1 COMMAND test-promises)
set_tests_properties(promises-version-1 PROPERTIES LABELS unit)

# tests/e2e/test_promises.py gives it today's plugins.
add_executable(promised-host host-1/host.c)
target_include_directories(promised-host PRIVATE abi-1)
target_link_libraries(promised-host PRIVATE ${CMAKE_DL_LIBS})
