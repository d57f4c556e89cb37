devsc_library(devsc_check devsc_format devsc_host devsc_review)

find_package(nlohmann_json REQUIRED)
target_link_libraries(devsc_lsp PRIVATE nlohmann_json::nlohmann_json)
