devsc_library(devs_abi devsc_source)
