# Adds every folder of `parent` that has a CMakeLists.txt.
function(devs_add_subdirectories parent)
  file(GLOB lists CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${parent}/*/CMakeLists.txt)
  foreach(list ${lists})
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# Makes the current folder of compiler/ the library `devsc_<folder>`, linked with the arguments.
# None may be left unoptimised: the linker keeps one copy of each template, and the others would get the slow one.
function(devsc_library)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(devsc_${name} STATIC ${sources})
  target_include_directories(devsc_${name} PUBLIC ${PROJECT_SOURCE_DIR}/compiler)
  target_link_libraries(devsc_${name} PUBLIC ${ARGN})
  devs_layers(devsc_${name} .)
endfunction()

# Makes the current folder of tests/unit/ the Catch2 program `test_<folder>`, linked with the arguments.
function(devs_unit_test)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test_${name} ${sources})
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests/unit)
  target_link_libraries(test_${name} PRIVATE catch_main ${ARGN})
  add_test(NAME unit.${name} COMMAND test_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

# Runs the golden tests in the given files and folders as the test `golden.<name>`.
function(devs_golden_test name)
  add_test(NAME golden.${name} COMMAND devsc test --deny-warnings ${ARGN}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()

# Runs a Python script of the current folder as a test. It can import tests/harness.py, which knows where devsc is.
function(devs_script_test name script)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "DEVSC=$<TARGET_FILE:devsc>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests")
endfunction()
