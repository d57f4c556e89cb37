devsc_library(
  devsc_check
  devsc_codegen
  devsc_diagram
  devsc_format
  devsc_golden
  devsc_host
  devsc_link
  devsc_lsp
  devsc_review
  devsc_verify
)

find_package(CLI11 REQUIRED)
target_link_libraries(devsc_driver PRIVATE CLI11::CLI11)
target_compile_definitions(devsc_driver PUBLIC DEVS_VERSION="${PROJECT_VERSION}")
set_source_files_properties(arguments.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
