# The build folder has the layout of an installed prefix (compiler/host/layout.h), so devsc works in both.
set_target_properties(devs_base devs_core devs_runner devs_mpi devs_embed
  PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/devsc)
add_dependencies(devsc devs_abi_check devs_base devs_core devs_runner devs_mpi devs_embed)
configure_file(runtime/include/devs_sim.h lib/devsc/devs_sim.h COPYONLY)
configure_file(runtime/embed/exports.map lib/devsc/exports.map COPYONLY)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/devsc)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/stdlib ${PROJECT_BINARY_DIR}/share/devsc/stdlib SYMBOLIC)
