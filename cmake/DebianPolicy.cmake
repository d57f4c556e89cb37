# CPack runs this on the files of each package. It adds what Debian's policy asks of a .deb.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()

set(static "${CPACK_PACKAGING_INSTALL_PREFIX}/lib/devsc/static")
file(GLOB links "${CPACK_TEMPORARY_DIRECTORY}${static}/*")
foreach(link ${links})
  file(READ_SYMLINK "${link}" target)
  cmake_path(RELATIVE_PATH target BASE_DIRECTORY "${static}")
  file(CREATE_LINK "${target}" "${link}" SYMBOLIC)
endforeach()

set(share "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share")
file(COPY_FILE "${share}/doc/devsc/LICENSE" "${share}/doc/devsc/copyright")

string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE "${share}/doc/devsc/changelog" "devsc (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * Version ${CPACK_PACKAGE_VERSION}, built from its source.

 -- ${CPACK_PACKAGE_CONTACT}  ${date}
")
file(CHMOD "${share}/doc/devsc/changelog" PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)

execute_process(COMMAND gzip --best --no-name doc/devsc/changelog man/man1/devsc.1
  WORKING_DIRECTORY "${share}" COMMAND_ERROR_IS_FATAL ANY)
