set(VGA_FONT_HEADER ${CMAKE_CURRENT_BINARY_DIR}/dos/vga_font.h)
include(${CMAKE_CURRENT_LIST_DIR}/vga_font.cmake)
target_include_directories(objects_dos PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/dos)
target_include_directories(decoders_dos INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/dos)
