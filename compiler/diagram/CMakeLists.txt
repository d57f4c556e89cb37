devsc_library(COLD devsc_evaluate devsc_host)
