devsc_library(devs_base)
