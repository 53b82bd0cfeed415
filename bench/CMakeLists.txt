add_library(kernel_main OBJECT bare_job.c kernel.c)
target_include_directories(kernel_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(kernel_main PUBLIC test_tools host_harness retrodec_decoders)

# Every kernels/NAME.c is the program kernel-NAME, with the encoders of the family of that name.
add_custom_target(kernels)
file(GLOB sources CONFIGURE_DEPENDS kernels/*.c)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(kernel-${name} ${source})
  target_link_libraries(kernel-${name} PRIVATE kernel_main $<TARGET_NAME_IF_EXISTS:encoders_${name}>)
  add_dependencies(kernels kernel-${name})
endforeach()

add_executable(pack-rnc pack_rnc.c)
target_link_libraries(pack-rnc PRIVATE encoders_dos)
add_executable(pack-lha pack_lha.c)
target_link_libraries(pack-lha PRIVATE encoders_archives)
add_dependencies(kernels pack-lha pack-rnc)

add_executable(pack-implode pack_implode.c)
target_link_libraries(pack-implode PRIVATE test_tools)
add_dependencies(kernels pack-implode)

# Names the build in the table's caption, and its baseline for the guard.
string(REGEX MATCH "^[0-9]+" major ${CMAKE_C_COMPILER_VERSION})
string(REPLACE GNU gcc compiler ${CMAKE_C_COMPILER_ID})
string(TOLOWER "${compiler}-${major}-${CMAKE_BUILD_TYPE}" toolchain)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  string(APPEND toolchain -arm64)
endif()
file(CONFIGURE OUTPUT toolchain.txt CONTENT ${toolchain})
