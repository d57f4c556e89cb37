devsc_library(COLD devsc_lint devsc_parse devsc_prove)
