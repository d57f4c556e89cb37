# Joins this folder's files into the one page that `--trace out.html` writes, as the header viewer_page.h. The modules
# become one script, so each comes after those that it imports, and their top-level names must all differ.
set(modules time.js trace.js lanes.js view.js dom.js tracks.js timeline.js gestures.js inspector.js grid.js main.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page.html style.css viewer_page.h.in ${modules})

set(SCRIPT "")
foreach(module ${modules})
  file(READ ${module} text)
  string(REGEX REPLACE "import {[^}]*} from \"[^\"]*\";\n" "" text "${text}")
  string(APPEND SCRIPT "${text}")
endforeach()
file(READ style.css STYLE)
file(READ page.html page)
string(REGEX MATCH "(.*)@TRACE@(.*)" halves "${page}")
set(after "${CMAKE_MATCH_2}")
string(CONFIGURE "${CMAKE_MATCH_1}" BEFORE_TRACE @ONLY)
string(CONFIGURE "${after}" AFTER_TRACE @ONLY)
configure_file(viewer_page.h.in viewer_page.h @ONLY)

target_include_directories(devs_runner PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
