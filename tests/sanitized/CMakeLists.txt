# Tests that are run again, linked with a copy of the runtime that is built with sanitizers.

# The libraries go into the folder `name`.
function(sanitized_runtime name sanitizers)
  foreach(part base core runner)
    get_target_property(sources devs_${part} SOURCES)
    set(library ${name}_${part})
    add_library(${library} STATIC ${sources})
    target_include_directories(${library} PRIVATE $<TARGET_PROPERTY:devs_${part},INCLUDE_DIRECTORIES>)
    target_compile_definitions(${library} PRIVATE $<TARGET_PROPERTY:devs_${part},COMPILE_DEFINITIONS>)
    target_compile_options(${library} PRIVATE -fsanitize=${sanitizers} -fno-sanitize-recover=all -gline-tables-only
                           -UNDEBUG -D_GLIBCXX_ASSERTIONS)
    set_target_properties(${library} PROPERTIES EXPORT_COMPILE_COMMANDS OFF OUTPUT_NAME ${part}
                          ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${name})
  endforeach()
endfunction()
sanitized_runtime(sanitized address,undefined)
sanitized_runtime(raced thread)

add_executable(golden_with golden_with.cpp)
target_link_libraries(golden_with PRIVATE devsc_golden)
set_target_properties(golden_with PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_dependencies(golden_with devsc sanitized_base sanitized_core sanitized_runner)

add_test(NAME sanitized.golden
  COMMAND golden_with ${CMAKE_CURRENT_SOURCE_DIR}/sanitized_devsc.sh tests/golden examples
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(sanitized.golden PROPERTIES ENVIRONMENT DEVSC=$<TARGET_FILE:devsc>)
devs_script_test(sanitized.processes ../property/test_processes.py ${CMAKE_CURRENT_SOURCE_DIR}/sanitized_devsc.sh)
devs_script_test(sanitized.changing_networks ../property/test_changing_networks.py
  ${CMAKE_CURRENT_SOURCE_DIR}/sanitized_devsc.sh)
set_property(TEST sanitized.processes sanitized.changing_networks APPEND PROPERTY ENVIRONMENT LEVELS=-O0)
devs_script_test(sanitized.split ../split/test_same_bytes.py ${CMAKE_CURRENT_SOURCE_DIR}/sanitized_devsc.sh)
set_property(TEST sanitized.golden sanitized.processes sanitized.changing_networks sanitized.split APPEND PROPERTY
  ENVIRONMENT RUNTIME=${CMAKE_CURRENT_BINARY_DIR}/sanitized SANITIZERS=address,undefined ASAN_OPTIONS=exitcode=99
  UBSAN_OPTIONS=exitcode=99)

devs_script_test(sanitized.split_threads ../split/test_same_bytes.py ${CMAKE_CURRENT_SOURCE_DIR}/sanitized_devsc.sh)
set_property(TEST sanitized.split_threads APPEND PROPERTY
  ENVIRONMENT RUNTIME=${CMAKE_CURRENT_BINARY_DIR}/raced SANITIZERS=thread TSAN_OPTIONS=exitcode=99)
