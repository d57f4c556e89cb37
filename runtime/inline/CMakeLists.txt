# These files become one module of LLVM bitcode, which the code generator embeds and starts every program from.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(TRANSFORM sources REPLACE "(.+)" "#include \"\\1\"\n" OUTPUT_VARIABLE includes)
list(JOIN includes "" text)
file(CONFIGURE OUTPUT inline_all.cpp CONTENT "${text}")

add_custom_command(
  OUTPUT inline.bc
  COMMAND ${DEVS_CLANG} -std=c++20 -O2 -fPIC -fvisibility-inlines-hidden -fno-vectorize -fno-slp-vectorize
          -fno-unroll-loops -ffp-contract=off -Wall -Wextra -Wno-missing-field-initializers -Werror
          -I${PROJECT_SOURCE_DIR}/runtime
          -I${PROJECT_SOURCE_DIR}/runtime/include -MD -MF inline.d -emit-llvm -c inline_all.cpp -o inline.bc
  DEPENDS ${sources} ${CMAKE_CURRENT_BINARY_DIR}/inline_all.cpp
  DEPFILE inline.d
  VERBATIM)
add_custom_target(devs_bitcode DEPENDS inline.bc)

# Never built: it puts the files in compile_commands.json, for clang-tidy and editors.
add_library(devs_inline OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(devs_inline PRIVATE devs_core)
