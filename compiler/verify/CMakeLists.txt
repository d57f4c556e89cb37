devsc_library(devsc_codegen devsc_graphviz devs_runner)
target_compile_options(devsc_verify PRIVATE -O2)
