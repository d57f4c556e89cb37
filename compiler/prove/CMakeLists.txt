find_path(Z3_INCLUDE_DIR z3.h PATH_SUFFIXES z3 REQUIRED)
find_library(Z3_LIBRARY z3 REQUIRED)
devsc_library(devsc_explore devsc_source devsc_tasks ${Z3_LIBRARY})
target_include_directories(devsc_prove SYSTEM PRIVATE ${Z3_INCLUDE_DIR})
