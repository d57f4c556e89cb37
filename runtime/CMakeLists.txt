add_library(devs_abi INTERFACE)
target_include_directories(devs_abi INTERFACE include)
