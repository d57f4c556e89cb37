add_library(devs_abi INTERFACE)
target_include_directories(devs_abi INTERFACE include)
devs_layers(devs_abi include/devs)

# Builds the given folders into a static library that simulators are linked with. Each may use those before it.
function(devs_runtime_library name)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_options(${name} PRIVATE -O2 -fno-math-errno -ffunction-sections -fdata-sections)
  devs_layers(${name} ${ARGN})
endfunction()

# The linker keeps an object's strings all or none, so each feature that few programs use gets an object of its own.
function(group_by_feature library)
  get_target_property(sources ${library} SOURCES)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP common)
  foreach(feature ${ARGN})
    set(feature_sources ${sources})
    list(FILTER feature_sources INCLUDE REGEX "/runtime/(${feature}/[^/]*|support/${feature}.cpp)$")
    set_source_files_properties(${feature_sources} PROPERTIES UNITY_GROUP ${feature})
  endforeach()
  set_target_properties(${library} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()

# What the compiler and the simulators both need, and that knows nothing of DEVS.
devs_runtime_library(devs_base base system archive)
add_subdirectory(archive)

# All that generated code needs.
devs_runtime_library(devs_core natives collections random text meters kernel families delays processes equations
                     files segment support)
target_link_libraries(devs_core PUBLIC devs_abi devs_base)
group_by_feature(devs_core families delays processes equations)

# What a simulator's command line does. A program that has its own `main` can link the rest of it.
devs_runtime_library(devs_runner trace stats snapshot report experiment split accept main)
target_link_libraries(devs_runner PUBLIC devs_core)
group_by_feature(devs_runner trace stats snapshot report split accept)
set_source_files_properties(main/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The C interface of --emit=lib, include/devs_sim.h.
devs_runtime_library(devs_embed embed)
target_link_libraries(devs_embed PUBLIC devs_runner)

# Linked before devs_runner, its `main` spreads an experiment over MPI ranks. Only the C interface is used.
find_package(MPI REQUIRED COMPONENTS C)
devs_runtime_library(devs_mpi mpi)
target_compile_definitions(devs_mpi PRIVATE OMPI_SKIP_MPICXX)
target_link_libraries(devs_mpi PUBLIC devs_runner PRIVATE MPI::MPI_C)

add_subdirectory(inline)
add_subdirectory(report_page)
add_subdirectory(viewer)

# The kernel's choices depend on a model's random state, so Clang must not turn them back into branches.
target_compile_options(devs_core PRIVATE "$<$<CXX_COMPILER_ID:Clang>:SHELL:-mllvm -x86-cmov-converter=false>")
# As for generated code: see compiler/codegen/backend.cpp.
target_compile_options(devs_core PRIVATE $<$<CXX_COMPILER_ID:Clang>:-mbranches-within-32B-boundaries>)
