devsc_library(devsc_source)
