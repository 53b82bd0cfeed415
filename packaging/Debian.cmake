# `cpack` in the build folder makes a .deb. dpkg-shlibdeps works out what it depends on.
set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The retrodec authors")
set(CPACK_PACKAGE_DESCRIPTION
  "Turns the art, sound and levels of retro games into PNG, WAV, Tiled maps and
JSON. Holds the command, the daemon, the library with its headers, and the
decoders, which run in a seccomp sandbox.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION utils)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_UNSPECIFIED_PACKAGE_CONTROL_EXTRA
  ${CMAKE_CURRENT_LIST_DIR}/debian/shlibs ${CMAKE_CURRENT_LIST_DIR}/debian/triggers)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

# The gdk-pixbuf loader is a package of its own, so that a server needs no GLib.
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_UNSPECIFIED_PACKAGE_NAME retrodec)
set(CPACK_DEBIAN_PIXBUF_DESCRIPTION "Lets file managers and image viewers show retro game graphics.")
set(CPACK_DEBIAN_PIXBUF_PACKAGE_DEPENDS "retrodec (>= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${PROJECT_BINARY_DIR}/lib)
include(CPack)
