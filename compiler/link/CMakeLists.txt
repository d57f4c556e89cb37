devsc_library(devsc_host)
target_link_libraries(devsc_link PRIVATE devs_llvm lldELF)

# devsc runs no C++ compiler, so it learns now where this one finds the C and C++ libraries.
execute_process(COMMAND ${DEVS_CLANG} "-###" -x c++ /dev/null ERROR_VARIABLE link_line COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "\"-dynamic-linker\" \"([^\"]+)\"" _ "${link_line}")
set(dynamic_linker ${CMAKE_MATCH_1})
string(REGEX MATCH "\"([^\"]+)/crtbeginS.o\"" _ "${link_line}")
file(REAL_PATH ${CMAKE_MATCH_1} gcc_folder)
string(REGEX MATCH "\"([^\"]+)/crti.o\"" _ "${link_line}")
file(REAL_PATH ${CMAKE_MATCH_1} libc_folder)
# Open MPI by the name with its major version, which a machine has even without the development files.
file(REAL_PATH ${MPI_mpi_LIBRARY} mpi_library)
string(REGEX REPLACE "(\\.so\\.[0-9]+)[.0-9]*$" "\\1" mpi_library ${mpi_library})
target_compile_definitions(devsc_link PRIVATE DEVS_MPI_LIBRARY="${mpi_library}"
  DEVS_DYNAMIC_LINKER="${dynamic_linker}" DEVS_GCC_FOLDER="${gcc_folder}" DEVS_LIBC_FOLDER="${libc_folder}")
set_target_properties(devsc_link PROPERTIES GCC_FOLDER ${gcc_folder})
