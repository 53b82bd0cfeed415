add_library(kernel_main OBJECT kernel.c)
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
