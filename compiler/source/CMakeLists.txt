find_package(fmt REQUIRED GLOBAL)
devsc_library(fmt::fmt)
