find_program(DEVS_NODE NAMES node nodejs REQUIRED)
if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/node_modules)
  message(FATAL_ERROR "The report's libraries are missing. Run ./dev build, or: npm --prefix ${CMAKE_CURRENT_SOURCE_DIR} ci")
endif()

# Bundles the page of the current folder as the header NAME.h. A further argument names a file for its libraries' licences.
function(devs_page name)
  set(tools ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  file(GLOB modules CONFIGURE_DEPENDS *.ts ../page_common/*.ts)
  add_custom_command(OUTPUT ${name}.h ${ARGN}
    COMMAND ${DEVS_NODE} ${tools}/bundle.mjs ${CMAKE_CURRENT_SOURCE_DIR} ${name}.h ${ARGN}
    DEPENDS ${tools}/bundle.mjs ${tools}/package-lock.json page.html style.css ${modules}
    COMMENT "Bundling ${name}.h")
  add_custom_target(${name} DEPENDS ${name}.h)
  add_dependencies(devs_runner ${name})
  target_include_directories(devs_runner SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# The page that `--report` writes, with its plotting library.
devs_page(report_page report-licences.txt)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/report-licences.txt DESTINATION share/doc/devsc)
