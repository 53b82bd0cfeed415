add_library(retrodec_plugin_api INTERFACE)
add_library(retrodec::plugin-api ALIAS retrodec_plugin_api)
set_target_properties(retrodec_plugin_api PROPERTIES EXPORT_NAME plugin-api)
target_include_directories(retrodec_plugin_api INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

install(TARGETS retrodec_plugin_api EXPORT retrodec)
install(DIRECTORY include/ TYPE INCLUDE)
install(DIRECTORY minimal-host template DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples)
