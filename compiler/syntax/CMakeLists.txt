add_library(devsc_syntax INTERFACE)
target_link_libraries(devsc_syntax INTERFACE devsc_source)
devs_layers(devsc_syntax .)
