devsc_library(devsc_ir devs_core)
