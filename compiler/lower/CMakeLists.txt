devsc_library(devsc_ir)
