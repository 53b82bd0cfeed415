# What makes the installed tree a package. No file names the prefix, so the tree can be moved.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/retrodec)
configure_package_config_file(retrodec-config.cmake.in retrodec-config.cmake
  INSTALL_DESTINATION ${package_folder} PATH_VARS RETRODEC_HELPER_DIR NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(retrodec-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT retrodec FILE retrodec-targets.cmake NAMESPACE retrodec::
  DESTINATION ${package_folder})
install(FILES
  ${CMAKE_CURRENT_BINARY_DIR}/retrodec-config.cmake
  ${CMAKE_CURRENT_BINARY_DIR}/retrodec-config-version.cmake
  ${PROJECT_SOURCE_DIR}/plugin-api/retrodec-plugin.cmake
  DESTINATION ${package_folder})

cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX
  BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig OUTPUT_VARIABLE way_to_prefix)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR
  BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} OUTPUT_VARIABLE way_to_headers)
get_property(system_libraries GLOBAL PROPERTY RETRODEC_SYSTEM_LIBRARIES)
list(JOIN system_libraries " " system_libraries)
configure_file(retrodec.pc.in retrodec.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/retrodec.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES retrodec.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES retrodec.bash RENAME retrodec
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(DIRECTORY systemd/ DESTINATION ${CMAKE_INSTALL_DATADIR}/systemd/user)
install(PROGRAMS slurm/retrodec.sbatch DESTINATION ${CMAKE_INSTALL_DATADIR}/retrodec/slurm)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE RENAME copyright TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ TYPE DOC PATTERN list-formats EXCLUDE)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR
  BASE_DIRECTORY ${CMAKE_INSTALL_FULL_DOCDIR} OUTPUT_VARIABLE manual_to_headers)
configure_file(relink-manual.cmake.in relink-manual.cmake @ONLY)
install(SCRIPT ${CMAKE_CURRENT_BINARY_DIR}/relink-manual.cmake)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/embed/examples/
  DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples/library)

if(PROJECT_IS_TOP_LEVEL)
  include(Debian.cmake)
endif()
