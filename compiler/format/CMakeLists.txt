devsc_library(COLD devsc_parse)
