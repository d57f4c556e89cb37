devsc_library(devsc_codegen devsc_graphviz devs_core)
target_compile_options(devsc_verify PRIVATE -O2)
