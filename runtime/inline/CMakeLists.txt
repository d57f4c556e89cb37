# These files become one module of LLVM bitcode, which the code generator embeds and starts every program from.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(TRANSFORM sources REPLACE "(.+)" "#include \"\\1\"\n" OUTPUT_VARIABLE includes)
list(JOIN includes "" text)
file(CONFIGURE OUTPUT inline_all.cpp CONTENT "${text}")

# Sets `result` to the functions that the headers declare.
function(declared_functions result)
  file(GLOB headers CONFIGURE_DEPENDS ${ARGN})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  foreach(header ${headers})
    file(READ ${header} text)
    string(REGEX MATCHALL "devs_[a-z0-9_]+\\(" found "${text}")
    list(APPEND names ${found})
  endforeach()
  list(TRANSFORM names REPLACE "\\($" "")
  set(${result} ${names} PARENT_SCOPE)
endfunction()
declared_functions(calls ../include/devs/calls/*.h)
declared_functions(hooks ../include/devs/hooks.h)
list(JOIN calls "," calls)

add_custom_command(
  OUTPUT inline.bc
  COMMAND ${DEVS_CLANG} -std=c++20 -O2 -fPIC -fvisibility-inlines-hidden -fno-vectorize -fno-slp-vectorize
          -fno-unroll-loops -ffp-contract=off -Wall -Wextra -Wmissing-prototypes -Wno-missing-field-initializers -Werror
          -DDEVS_CALLS=${calls} -I${PROJECT_SOURCE_DIR}/runtime
          -I${PROJECT_SOURCE_DIR}/runtime/include -MD -MF inline.d -emit-llvm -c inline_all.cpp -o inline.bc
  DEPENDS ${sources} ${CMAKE_CURRENT_BINARY_DIR}/inline_all.cpp
  DEPFILE inline.d
  VERBATIM)
add_custom_target(devs_bitcode DEPENDS inline.bc)

# Never loaded. It fails to link if the ABI declares a function that nothing defines, and it puts these files in
# compile_commands.json, for clang-tidy and editors.
add_library(devs_abi_check MODULE ${sources})
target_link_libraries(devs_abi_check PRIVATE devs_core)
target_compile_definitions(devs_abi_check PRIVATE DEVS_CALLS=${calls})
target_compile_options(devs_abi_check PRIVATE -O0)
list(APPEND hooks devs_keep_declarations)
list(TRANSFORM hooks REPLACE "(.+)" "LINKER:--defsym=\\1=0")
target_link_options(devs_abi_check PRIVATE ${hooks} $<$<NOT:$<BOOL:${DEVS_FUZZ}>>:LINKER:--no-undefined>)
