# A layer is a folder of sources. Its files may include those of the layers that come before it in its own library, and
# of the libraries that this links. The build fails on any other include.

function(devs_layers target)
  list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
  set_property(TARGET ${target} PROPERTY DEVS_LAYERS ${ARGN})
  set_property(GLOBAL APPEND PROPERTY DEVS_LAYERED_TARGETS ${target})
endfunction()

# Call it once every library has been declared.
function(devs_enforce_layers)
  get_property(targets GLOBAL PROPERTY DEVS_LAYERED_TARGETS)
  set(lines "")
  foreach(target ${targets})
    get_property(layers TARGET ${target} PROPERTY DEVS_LAYERS)
    get_property(links TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
    string(APPEND lines "${target}\t${layers}\t${links}\n")
    foreach(layer ${layers})
      file(GLOB_RECURSE files CONFIGURE_DEPENDS ${layer}/*.h ${layer}/*.cpp)
      list(APPEND sources ${files})
    endforeach()
  endforeach()
  file(CONFIGURE OUTPUT layers.txt CONTENT "${lines}" @ONLY)
  set(checker ${PROJECT_SOURCE_DIR}/tools/check_layers.py)
  add_custom_command(OUTPUT layers.checked
    COMMAND Python3::Interpreter -B ${checker} layers.txt
    COMMAND ${CMAKE_COMMAND} -E touch layers.checked
    DEPENDS ${checker} ${PROJECT_BINARY_DIR}/layers.txt ${sources} COMMENT "Checking the layers" VERBATIM)
  add_custom_target(layers DEPENDS layers.checked)
  add_dependencies(devsc layers)
endfunction()
