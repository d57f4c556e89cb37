# The golden tests and the random processes and changing networks again, linked with a copy of the runtime that is built with ASan and UBSan.
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)

foreach(part base core runner)
  get_target_property(sources devs_${part} SOURCES)
  add_library(sanitized_${part} STATIC ${sources})
  target_include_directories(sanitized_${part} PRIVATE $<TARGET_PROPERTY:devs_${part},INCLUDE_DIRECTORIES>)
  target_compile_definitions(sanitized_${part} PRIVATE $<TARGET_PROPERTY:devs_${part},COMPILE_DEFINITIONS>)
  target_compile_options(sanitized_${part} PRIVATE ${sanitizers} -gline-tables-only -UNDEBUG -D_GLIBCXX_ASSERTIONS)
  set_target_properties(sanitized_${part} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endforeach()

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
set_property(TEST sanitized.golden sanitized.processes sanitized.changing_networks APPEND PROPERTY
  ENVIRONMENT RUNTIME=${CMAKE_CURRENT_BINARY_DIR} ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99)
