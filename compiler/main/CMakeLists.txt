add_executable(devsc devsc.cpp)
target_link_libraries(devsc PRIVATE devsc_driver)

add_executable(write_manual manual.cpp)
target_link_libraries(write_manual PRIVATE devsc_driver)
target_compile_options(write_manual PRIVATE -O0)
set_target_properties(write_manual PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

set(man ${PROJECT_BINARY_DIR}/share/man/man1)
set(completions ${PROJECT_BINARY_DIR}/share/bash-completion/completions)
file(MAKE_DIRECTORY ${man} ${completions})
add_custom_command(OUTPUT ${man}/devsc.1 ${completions}/devsc
  COMMAND write_manual ${man}/devsc.1 ${completions}/devsc DEPENDS write_manual VERBATIM)
add_custom_target(manual ALL DEPENDS ${man}/devsc.1 ${completions}/devsc)
