# Installs the licences of the code that devsc and its simulators carry. They are Debian's records, so a build on another
# distribution is for its own machine only.
set(carried_packages
  libc6-dev libcli11-dev libfmt-dev liblld-22-dev liblz4-dev libmsgpack-dev libstdc++-12-dev libz3-dev libzstd-dev
  llvm-22-dev nlohmann-json3-dev zlib1g-dev)

set(licenses share/doc/devsc/licenses)
if(DEVS_ANTLR_PREFIX)
  install(FILES ${DEVS_ANTLR_PREFIX}/share/doc/libantlr4/LICENSE.txt DESTINATION ${licenses} RENAME libantlr4-runtime)
else()
  list(APPEND carried_packages libantlr4-runtime-dev)
endif()

cmake_host_system_information(RESULT distribution QUERY DISTRIB_ID)
cmake_host_system_information(RESULT release QUERY DISTRIB_VERSION_ID)
if(NOT "${distribution} ${release}" STREQUAL "debian 12")
  return()
endif()

foreach(package ${carried_packages})
  install(FILES /usr/share/doc/${package}/copyright DESTINATION ${licenses} RENAME ${package})
endforeach()
# The texts that those records refer to.
install(DIRECTORY /usr/share/common-licenses DESTINATION ${licenses})

execute_process(COMMAND dpkg-query --show [[--showformat=${Package}: ${source:Package}=${source:Version}\n]]
  ${carried_packages} OUTPUT_VARIABLE sources COMMAND_ERROR_IS_FATAL ANY)
file(CONFIGURE OUTPUT SOURCES CONTENT [[
devsc carries code from these packages of Debian 12, unchanged. The licence of each is in the file of its name, and the
texts that those files look for in /usr/share/common-licenses are in common-licenses. After each colon is the source
package, which `apt-get source` fetches; https://snapshot.debian.org keeps every version.

@sources@]] @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/SOURCES DESTINATION ${licenses})
