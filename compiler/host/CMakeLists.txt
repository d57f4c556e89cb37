devsc_library(devsc_source devsc_ir)
