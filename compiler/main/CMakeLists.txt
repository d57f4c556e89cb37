add_executable(devsc devsc.cpp)
target_link_libraries(devsc PRIVATE devsc_driver)
target_link_options(devsc PRIVATE
  $<$<NOT:$<AND:$<TARGET_EXISTS:devsc_check>,$<TARGET_EXISTS:devsc_codegen>>>:LINKER:--warn-unresolved-symbols>)
