# The folders are fixed, not GNUInstallDirs', because devsc finds its parts from its own place.
install(TARGETS devsc DESTINATION bin)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/devsc DESTINATION lib)
install(FILES runtime/include/devs_sim.h DESTINATION include)
install(DIRECTORY stdlib DESTINATION share/devsc FILES_MATCHING PATTERN *.devs)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/man ${PROJECT_BINARY_DIR}/share/bash-completion DESTINATION share)
install(DIRECTORY docs examples DESTINATION share/doc/devsc)
install(FILES README.md LICENSE DESTINATION share/doc/devsc)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(devscConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES cmake/package/devscConfig.cmake ${PROJECT_BINARY_DIR}/devscConfigVersion.cmake
  DESTINATION lib/cmake/devsc)

set(CPACK_GENERATOR DEB TGZ)
# Debian requires an address, and the project has none; `.example` is reserved for such use.
set(CPACK_PACKAGE_CONTACT "The devsc authors <authors@devsc.example>" CACHE STRING "The Debian package's maintainer")
set(CPACK_PACKAGE_FILE_NAME devsc-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Checks models in a language for DEVS, and compiles them through LLVM.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Simulators are linked with the static C and C++ libraries that devsc was built beside.
get_target_property(gcc_folder devsc_link GCC_FOLDER)
cmake_path(GET gcc_folder FILENAME gcc_version)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6-dev, libstdc++-${gcc_version}-dev, python3 (>= 3.11)")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "graphviz, gtkwave, openmpi-bin")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "python3-pandas")
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianPolicy.cmake)
include(CPack)
