include(${PROJECT_SOURCE_DIR}/cmake/Antlr.cmake)
devsc_library(devsc_syntax)
target_link_libraries(devsc_parse PRIVATE devs_grammar)
