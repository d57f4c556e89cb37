find_package(fmt REQUIRED)
devsc_library(devs_abi fmt::fmt)
