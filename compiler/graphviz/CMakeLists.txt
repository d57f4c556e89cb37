devsc_library(devsc_host)
