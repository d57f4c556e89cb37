# Bundles the page that `--report` writes, with its plotting library, as the header report_page.h.
find_program(DEVS_NODE NAMES node nodejs REQUIRED)
if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/node_modules)
  message(FATAL_ERROR "The report's libraries are missing. Run ./dev build, or: npm --prefix ${CMAKE_CURRENT_SOURCE_DIR} ci")
endif()

file(GLOB modules CONFIGURE_DEPENDS *.ts)
add_custom_command(OUTPUT report_page.h report-licences.txt
  COMMAND ${DEVS_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/bundle.mjs ${CMAKE_CURRENT_BINARY_DIR}/report_page.h
  DEPENDS bundle.mjs package-lock.json page.html style.css ${modules}
  COMMENT "Bundling the report's page")
add_custom_target(report_page DEPENDS report_page.h)

add_dependencies(devs_runner report_page)
target_include_directories(devs_runner SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/report-licences.txt DESTINATION share/doc/devsc)
