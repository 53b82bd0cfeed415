# The installed tree and the packages. Each test_NAME.py is the test embed-NAME.

# Built here too, so that they meet the project's warnings and linters.
add_subdirectory(${PROJECT_SOURCE_DIR}/embed/examples examples)
add_subdirectory(${PROJECT_SOURCE_DIR}/plugin-api/minimal-host minimal-host)
add_subdirectory(${PROJECT_SOURCE_DIR}/plugin-api/template template)

# Never built: it only tells clang-tidy how to read the WebAssembly glue.
file(GLOB glue CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/embed/wasm/*.c)
add_library(wasm_glue OBJECT EXCLUDE_FROM_ALL ${glue})
target_link_libraries(wasm_glue PRIVATE host_settings decoders_shared)
target_compile_options(wasm_glue PRIVATE -w)

# Other people's programs are not built with our sanitizers, so they could not load our code.
if(NOT RETRODEC_PYTEST OR RETRODEC_SANITIZE)
  return()
endif()

function(retrodec_add_embed_test name labels)
  add_test(NAME embed-${name}
    COMMAND ${RETRODEC_PYTEST} -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
  set_tests_properties(embed-${name} PROPERTIES LABELS "${labels}" TIMEOUT 1500 ENVIRONMENT
    "PYTHONDONTWRITEBYTECODE=1;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/e2e;RETRODEC_BUILD=${PROJECT_BINARY_DIR}")
endfunction()

retrodec_add_embed_test(installed embed)
if(TARGET pixbufloader-retrodec)
  retrodec_add_embed_test(pixbuf embed)
endif()
retrodec_add_embed_test(python embed)
retrodec_add_embed_test(packages "embed;slow")
retrodec_add_embed_test(wasm "embed;slow")
# The longest start first, or one of them would run alone at the end.
set_tests_properties(embed-packages embed-wasm PROPERTIES COST 1000)
