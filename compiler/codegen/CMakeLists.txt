devsc_library(devsc_ir devsc_source devsc_tasks devs_core devs_llvm)

set(bitcode_folder ${PROJECT_BINARY_DIR}/runtime/inline)
add_dependencies(devsc_codegen devs_bitcode)
target_sources(devsc_codegen PRIVATE bitcode.S)
set_source_files_properties(bitcode.S PROPERTIES LANGUAGE C COMPILE_OPTIONS "-xassembler-with-cpp;-I${bitcode_folder}"
                            OBJECT_DEPENDS ${bitcode_folder}/inline.bc SKIP_UNITY_BUILD_INCLUSION ON)

# Code in the JIT finds the runtime among the symbols of the program that loads it.
target_link_options(devsc_codegen INTERFACE "LINKER:--whole-archive,$<TARGET_FILE:devs_core>,--no-whole-archive"
                    "LINKER:--export-dynamic-symbol=devs_*,--export-dynamic-symbol=_ZN4devs*"
                    "LINKER:--export-dynamic-symbol=_ZNK4devs*")
