# `devs_llvm` is the shared libLLVM with its headers, and `lldELF` the linker as a library.
find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
find_package(LLD REQUIRED CONFIG HINTS ${LLVM_LIBRARY_DIR}/cmake/lld)

add_library(devs_llvm INTERFACE)
target_include_directories(devs_llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(devs_llvm INTERFACE LLVM)
