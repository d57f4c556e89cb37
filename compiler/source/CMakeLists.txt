find_package(fmt REQUIRED GLOBAL)
devsc_library(devs_core fmt::fmt)
