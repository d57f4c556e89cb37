devsc_library(devs_base fmt::fmt)
