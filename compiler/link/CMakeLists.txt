devsc_library(devsc_host)
target_link_libraries(devsc_link PRIVATE devs_llvm lldELF)

set(foreign_targets ${LLVM_TARGETS_TO_BUILD})
list(REMOVE_ITEM foreign_targets ${LLVM_NATIVE_ARCH})
list(TRANSFORM foreign_targets REPLACE ".+" "X(\\0)")
list(JOIN foreign_targets "" foreign_targets)

execute_process(COMMAND ${DEVS_CLANG} "-###" -x c++ /dev/null ERROR_VARIABLE link_line COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "\"-dynamic-linker\" \"([^\"]+)\"" _ "${link_line}")
set(dynamic_linker ${CMAKE_MATCH_1})
string(REGEX MATCH "\"([^\"]+)/crtbeginS.o\"" _ "${link_line}")
file(REAL_PATH ${CMAKE_MATCH_1} gcc_folder)
string(REGEX MATCH "\"([^\"]+)/crti.o\"" _ "${link_line}")
file(REAL_PATH ${CMAKE_MATCH_1} libc_folder)

# devsc finds the static C and C++ libraries through these links, which the archive and the wheel turn into copies.
set(links ${PROJECT_BINARY_DIR}/lib/devsc/static)
file(MAKE_DIRECTORY ${links})
foreach(name crt1.o crti.o crtn.o crtbegin.o crtbeginS.o crtbeginT.o crtend.o crtendS.o
             libc.a libc_nonshared.a libmvec.a libgcc.a libgcc_eh.a libstdc++.a)
  find_file(original_${name} ${name} PATHS ${gcc_folder} ${libc_folder} NO_DEFAULT_PATH NO_CACHE REQUIRED)
  file(CREATE_LINK ${original_${name}} ${links}/${name} SYMBOLIC)
endforeach()
# glibc's libm.a is a script, which names this file by its whole path.
file(GLOB libm CONFIGURE_DEPENDS ${libc_folder}/libm-*.a)
if(NOT libm)
  message(FATAL_ERROR "glibc's static libraries are not in ${libc_folder}")
endif()
file(CREATE_LINK ${libm} ${links}/libm.a SYMBOLIC)

# Open MPI by the name with its major version, which a machine has even without the development files.
file(REAL_PATH ${MPI_mpi_LIBRARY} mpi_library)
string(REGEX REPLACE ".*/(.*\\.so\\.[0-9]+)[.0-9]*$" "\\1" mpi_library ${mpi_library})

target_compile_definitions(devsc_link PRIVATE DEVS_FOREIGN_TARGETS=${foreign_targets}
  DEVS_MPI_LIBRARY="${mpi_library}" DEVS_DYNAMIC_LINKER="${dynamic_linker}" DEVS_GCC_FOLDER="${gcc_folder}")
set_target_properties(devsc_link PROPERTIES GCC_FOLDER ${gcc_folder})
