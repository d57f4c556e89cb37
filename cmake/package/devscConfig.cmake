# find_package(devsc) gives the program devsc::devsc and the devs_add_ functions below.
cmake_policy(VERSION 3.21)

if(NOT TARGET devsc::devsc)
  get_filename_component(_devsc_program "${CMAKE_CURRENT_LIST_DIR}/../../../bin/devsc" ABSOLUTE)
  add_executable(devsc::devsc IMPORTED)
  set_target_properties(devsc::devsc PROPERTIES IMPORTED_LOCATION "${_devsc_program}")
  unset(_devsc_program)
endif()

# Writes `output` whenever the model, an import or a linked library changes, as the target build_<name>.
function(_devs_compile name model form output)
  cmake_parse_arguments(PARSE_ARGV 4 arg "" "" "OPTIONS;LINK")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "${name}: unexpected arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  get_filename_component(model "${model}" ABSOLUTE)
  list(TRANSFORM arg_LINK REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE libraries)
  add_custom_command(OUTPUT "${output}"
    COMMAND devsc::devsc "${model}" ${libraries} ${arg_OPTIONS} --emit ${form} -o "${output}" --depfile "${output}.d"
    # Make needs a backslash before a colon, but CMake 3.25 takes it for a part of the name.
    COMMAND sed -i [[s/\\:/:/g]] "${output}.d"
    DEPENDS "${model}" "$<TARGET_FILE:devsc::devsc>" ${arg_LINK}
    DEPFILE "${output}.d"
    COMMENT "Compiling the model ${name}"
    VERBATIM)
  # In DEPENDS, CMake would take the file for the target of the same name, and see a cycle.
  add_custom_target(build_${name} ALL SOURCES "${output}")
  set_target_properties(${name} PROPERTIES IMPORTED_LOCATION "${output}")
  add_dependencies(${name} build_${name})
endfunction()

# devs_add_simulator(<name> <model> [OPTIONS <devsc options>...] [LINK <library targets>...])
#
# Compiles the model to the program <name> in the current binary folder.
# <name> is also an executable target, for $<TARGET_FILE:name> and add_test.
function(devs_add_simulator name model)
  add_executable(${name} IMPORTED GLOBAL)
  _devs_compile(${name} "${model}" exe "${CMAKE_CURRENT_BINARY_DIR}/${name}" ${ARGN})
endfunction()

# devs_add_library(<name> <model> [OPTIONS <devsc options>...] [LINK <library targets>...])
#
# The same for lib<name>.so. A target that links <name> can include devs_sim.h.
function(devs_add_library name model)
  get_filename_component(headers "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../../include" ABSOLUTE)
  add_library(${name} SHARED IMPORTED GLOBAL)
  set_target_properties(${name} PROPERTIES IMPORTED_SONAME lib${name}.so INTERFACE_INCLUDE_DIRECTORIES "${headers}")
  _devs_compile(${name} "${model}" lib "${CMAKE_CURRENT_BINARY_DIR}/lib${name}.so" ${ARGN})
endfunction()

# devs_add_test(<name> <files, folders and options of `devsc test`>...)
function(devs_add_test name)
  add_test(NAME ${name} COMMAND devsc::devsc test ${ARGN} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
endfunction()
