# Tests of the real program. Each test_NAME.py is the test e2e-NAME.
find_program(RETRODEC_PYTEST NAMES pytest-3 pytest)
if(NOT RETRODEC_PYTEST)
  message(STATUS "No pytest (python3-pytest): the end-to-end tests are left out")
  return()
endif()

set(plugins ${CMAKE_CURRENT_BINARY_DIR}/plugins)
retrodec_add_plugin(rogue ../plugins/rogue.c)
set_target_properties(rogue PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${plugins}/rogue)
foreach(flaw constructor global import resolver clash version)
  retrodec_add_plugin(refused-${flaw} ../plugins/refused.c)
  target_compile_definitions(refused-${flaw} PRIVATE FLAW_${flaw})
  set_target_properties(refused-${flaw} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${plugins}/refused)
endforeach()

file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE ".*/test_(.*).py" "e2e-\\1" name ${script})
  add_test(NAME ${name} COMMAND ${RETRODEC_PYTEST} -q -p no:cacheprovider ${script})
  set_tests_properties(${name} PROPERTIES LABELS e2e TIMEOUT 600 ENVIRONMENT
    "PYTHONDONTWRITEBYTECODE=1;RETRODEC_BUILD=${PROJECT_BINARY_DIR};RETRODEC_SANITIZE=${RETRODEC_SANITIZE}")
endforeach()
