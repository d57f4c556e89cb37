if(NOT DEVS_FUZZ)
  return()
endif()

# The time goes into LLVM's and ANTLR's own libraries, so these would only be slower to build.
target_compile_options(devsc_codegen PRIVATE -O0)
target_compile_options(devs_grammar PRIVATE -O0 -fno-sanitize=address,undefined)
target_compile_options(devs_core PRIVATE -O1)

function(devs_fuzzer name)
  add_executable(fuzz_${name} ${ARGN})
  target_compile_options(fuzz_${name} PRIVATE -O1)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer,address,undefined)
endfunction()

devs_fuzzer(front front.cpp mutator.cpp)
target_link_libraries(fuzz_front PRIVATE devsc_check devsc_codegen devsc_host)

# The readers need a compiled program's types. DEVSC is a devsc from an ordinary build.
add_custom_command(OUTPUT ports.o DEPENDS ports.devs
  COMMAND ${DEVSC} ${CMAKE_CURRENT_SOURCE_DIR}/ports.devs --emit=obj -o ports.o VERBATIM)
devs_fuzzer(readers readers.cpp ports.o)
target_link_libraries(fuzz_readers PRIVATE devs_core)

add_custom_command(OUTPUT harbour.o DEPENDS ../snapshots/harbour.devs ${DEVSC}
  COMMAND ${DEVSC} ${PROJECT_SOURCE_DIR}/tests/snapshots/harbour.devs -O0 --emit=obj -o harbour.o VERBATIM)
devs_fuzzer(snapshots snapshots.cpp harbour.o)
target_compile_options(devs_runner PRIVATE -O1)
target_link_libraries(fuzz_snapshots PRIVATE devs_runner)
