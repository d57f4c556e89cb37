add_library(catch_main STATIC unit/catch_main.cpp)
target_compile_options(catch_main PRIVATE -O0)

devs_add_subdirectories(unit)
devs_add_subdirectories(.)
