# `devs_llvm` is LLVM with its headers, and `lldELF` the linker as a library.
find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
find_package(LLD REQUIRED CONFIG HINTS ${LLVM_LIBRARY_DIR}/cmake/lld)

add_library(devs_llvm INTERFACE)
target_include_directories(devs_llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})

if(DEVS_FUZZ)
  # Linked statically, LLVM would get some of its allocators' templates from files that ASan has instrumented.
  target_link_libraries(devs_llvm INTERFACE LLVM)
  return()
endif()

# The parts that devsc uses are a quarter of the shared library and what that needs, and they start sooner.
llvm_map_components_to_libnames(llvm_parts native orcjit passes lto dtlto option debuginfodwarf)
target_link_libraries(devs_llvm INTERFACE ${llvm_parts})
target_link_options(devs_llvm INTERFACE LINKER:--gc-sections)
# Distributions make lld ask for the shared library, and LLVM for extensions. See compiler/link/lld.cpp.
set_property(TARGET lldCommon PROPERTY INTERFACE_LINK_LIBRARIES devs_llvm)
set_property(TARGET lldELF PROPERTY INTERFACE_LINK_LIBRARIES lldCommon)
set_property(TARGET LLVMExtensions PROPERTY INTERFACE_LINK_LIBRARIES LLVMSupport)
