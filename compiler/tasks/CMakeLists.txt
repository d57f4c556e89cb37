devsc_library(devs_runner)
