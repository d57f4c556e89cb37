devsc_library(devsc_parse)
