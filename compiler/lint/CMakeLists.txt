devsc_library(COLD devsc_explore devsc_source)
