# What each release promised. The folders hold copies of its headers, code that is built against
# those alone, and files that it wrote: never change them. If a test of these fails, the change breaks
# somebody's program.

function(add_promised_plugin target folder)
  add_library(${target} MODULE ${folder}/plugin.c)
  target_include_directories(${target} PRIVATE ${folder})
  retrodec_compile_as_plugin(${target})
  retrodec_link_as_plugin(${target})
  # Its source must still compile too.
  add_library(${target}-source OBJECT ${folder}/plugin.c)
  target_link_libraries(${target}-source PRIVATE retrodec::plugin-api)
endfunction()

function(add_promised_program version plugin)
  set(target test-promises-${version})
  add_executable(${target} library-${version}/program.c ../support/roll.c)
  target_include_directories(${target} PRIVATE library-${version} ..)
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE PLUGIN="$<TARGET_FILE:${plugin}>")
  # By its file, since its target would bring today's header along.
  target_link_libraries(${target} PRIVATE $<TARGET_FILE:retrodec_shared> PkgConfig::cmocka)
  target_link_options(${target} PRIVATE LINKER:-rpath,$<TARGET_FILE_DIR:retrodec_shared>)
  add_dependencies(${target} retrodec_shared ${plugin})
  add_test(NAME promises-version-${version} COMMAND ${target})
  set_tests_properties(promises-version-${version} PROPERTIES LABELS unit)
endfunction()

add_promised_plugin(promised-plugin abi-1)
add_promised_plugin(promised-plugin-1.1 abi-1.1)
add_promised_program(1 promised-plugin)
add_promised_program(1.1 promised-plugin-1.1)

# tests/e2e/test_promises.py gives it today's plugins.
add_executable(promised-host host-1/host.c)
target_include_directories(promised-host PRIVATE abi-1)
target_link_libraries(promised-host PRIVATE ${CMAKE_DL_LIBS})
