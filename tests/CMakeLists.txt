# Tests take longer to optimise than to run.
add_compile_options(-O0)

add_library(catch_main STATIC unit/catch_main.cpp)

devs_add_subdirectories(unit)
devs_add_subdirectories(.)
