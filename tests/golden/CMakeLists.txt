# Each folder is one test.
file(GLOB entries RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *)
foreach(entry ${entries})
  if(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${entry})
    devs_golden_test(${entry} ${entry})
  endif()
endforeach()

devs_golden_test(examples ${PROJECT_SOURCE_DIR}/examples)
