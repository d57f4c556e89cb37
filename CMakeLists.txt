cmake_minimum_required(VERSION 3.25)

# Part of the runtime is shipped as bitcode, which only the Clang that matches LLVM can write.
find_program(DEVS_CLANG NAMES clang++-22 clang++ REQUIRED)
if(NOT DEFINED CMAKE_CXX_COMPILER)
  set(CMAKE_CXX_COMPILER ${DEVS_CLANG})
  find_program(CMAKE_C_COMPILER NAMES clang-22 clang REQUIRED)
endif()

project(devsc VERSION 0.2.0 DESCRIPTION "Compiler from DEVS models to native simulators" LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

# A compile spends its time in LLVM, Z3 and ANTLR, so -O1 is enough for devsc's own code. The runtime asks for more.
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Werror -ffp-contract=off)
add_link_options(-fuse-ld=lld)

option(DEVS_FUZZ "Instrument everything for libFuzzer, ASan and UBSan, as `./dev fuzz` does" OFF)
if(DEVS_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize=vptr,function
                      -fno-sanitize-recover=all -gline-tables-only -UNDEBUG)
endif()

find_package(fmt REQUIRED)
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
include(cmake/Layers.cmake)
include(cmake/Libraries.cmake)
include(cmake/Llvm.cmake)
enable_testing()

add_subdirectory(runtime)
devs_add_subdirectories(compiler)
devs_enforce_layers()
include(cmake/Layout.cmake)
add_subdirectory(python)
include(cmake/Licenses.cmake)
include(cmake/Install.cmake)
add_subdirectory(tests)
