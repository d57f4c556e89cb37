# The folders are fixed, not GNUInstallDirs', because devsc finds its parts from its own place.
# tools/bundle.py puts the shared libraries there. As an RPATH it comes before LD_LIBRARY_PATH, which on a cluster often
# has an older C++ library, and it also serves those libraries' own needs.
set_target_properties(devsc PROPERTIES
  INSTALL_RPATH $ORIGIN/../lib/devsc/shared INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
target_link_options(devsc PRIVATE LINKER:--disable-new-dtags)
install(TARGETS devsc DESTINATION bin)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/devsc DESTINATION lib)
install(FILES runtime/include/devs_sim.h DESTINATION include)
install(DIRECTORY stdlib DESTINATION share/devsc FILES_MATCHING PATTERN *.devs)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/man ${PROJECT_BINARY_DIR}/share/bash-completion DESTINATION share)
install(DIRECTORY docs examples DESTINATION share/doc/devsc)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/devsc)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(devscConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES cmake/package/devscConfig.cmake ${PROJECT_BINARY_DIR}/devscConfigVersion.cmake
  DESTINATION lib/cmake/devsc)

set(CPACK_GENERATOR DEB)
# Debian requires an address, and the project has none; `.example` is reserved for such use.
set(CPACK_PACKAGE_CONTACT "The devsc authors <authors@devsc.example>" CACHE STRING "The Debian package's maintainer")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Checks models in a language for DEVS, and compiles them through LLVM.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# lib/devsc/static links to the C and C++ libraries that devsc was built beside, by names that have their versions.
get_target_property(gcc_folder devsc_link GCC_FOLDER)
cmake_path(GET gcc_folder FILENAME gcc_version)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6-dev (<< 2.37), libstdc++-${gcc_version}-dev, python3 (>= 3.11)")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "graphviz, gtkwave, openmpi-bin")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "python3-pandas")
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianPolicy.cmake)
include(CPack)
