# find_package(devsc) gives the program devsc::devsc and the two functions below.
cmake_policy(VERSION 3.21)

if(NOT TARGET devsc::devsc)
  get_filename_component(_devsc_program "${CMAKE_CURRENT_LIST_DIR}/../../../bin/devsc" ABSOLUTE)
  add_executable(devsc::devsc IMPORTED)
  set_target_properties(devsc::devsc PROPERTIES IMPORTED_LOCATION "${_devsc_program}")
  unset(_devsc_program)
endif()

# devs_add_simulator(<name> <model> [OPTIONS <devsc options>...] [LINK <library targets>...])
#
# Compiles the model to the program <name> in the current binary folder, again whenever it or an import changes.
# <name> is also an executable target, for $<TARGET_FILE:name> and add_test; build_<name> builds it.
function(devs_add_simulator name model)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "OPTIONS;LINK")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "devs_add_simulator: unexpected arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  get_filename_component(model "${model}" ABSOLUTE)
  set(program "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  list(TRANSFORM arg_LINK REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE libraries)
  add_custom_command(OUTPUT "${program}"
    COMMAND devsc::devsc "${model}" ${libraries} ${arg_OPTIONS} -o "${program}" --depfile "${program}.d"
    DEPENDS "${model}" "$<TARGET_FILE:devsc::devsc>" ${arg_LINK}
    DEPFILE "${program}.d"
    COMMENT "Compiling the simulator ${name}"
    VERBATIM)
  add_custom_target(build_${name} ALL DEPENDS "${program}")
  add_executable(${name} IMPORTED GLOBAL)
  set_target_properties(${name} PROPERTIES IMPORTED_LOCATION "${program}")
  add_dependencies(${name} build_${name})
endfunction()

# devs_add_test(<name> <files, folders and options of `devsc test`>...)
function(devs_add_test name)
  add_test(NAME ${name} COMMAND devsc::devsc test ${ARGN} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
endfunction()
