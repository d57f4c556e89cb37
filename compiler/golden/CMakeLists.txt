devsc_library(COLD devsc_host)
