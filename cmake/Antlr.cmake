# Generates the lexer and parser of grammar/ as the library `devs_grammar`.

set(DEVS_ANTLR_PREFIX "" CACHE PATH "A conda prefix with antlr and antlr-cpp-runtime; empty for the system's ANTLR")

if(DEVS_ANTLR_PREFIX)
  set(antlr_search PATHS ${DEVS_ANTLR_PREFIX} NO_DEFAULT_PATH)
endif()
find_program(antlr_tool antlr4 ${antlr_search} PATH_SUFFIXES bin NO_CACHE REQUIRED)
find_library(antlr_runtime libantlr4-runtime.a ${antlr_search} PATH_SUFFIXES lib NO_CACHE REQUIRED)
find_path(antlr_headers antlr4-runtime.h ${antlr_search}
  PATH_SUFFIXES antlr4-runtime include/antlr4-runtime NO_CACHE REQUIRED)

set(grammar_files ${PROJECT_SOURCE_DIR}/grammar/DevsLexer.g4 ${PROJECT_SOURCE_DIR}/grammar/DevsParser.g4)
set(grammar_output ${CMAKE_CURRENT_BINARY_DIR}/generated)
set(grammar_sources ${grammar_output}/DevsLexer.cpp ${grammar_output}/DevsParser.cpp)

# Relative names keep the checkout's path out of the generated code.
add_custom_command(
  OUTPUT ${grammar_sources} ${grammar_output}/DevsLexer.h ${grammar_output}/DevsParser.h
  COMMAND ${antlr_tool} -Dlanguage=Cpp -encoding UTF-8 -Werror -no-listener -package devs_grammar
          -o ${grammar_output} -lib ${grammar_output} DevsLexer.g4 DevsParser.g4
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/grammar
  DEPENDS ${grammar_files}
  COMMENT "Generating the lexer and parser"
  VERBATIM)

add_library(devs_grammar STATIC ${grammar_sources})
target_include_directories(devs_grammar SYSTEM PUBLIC ${grammar_output} ${antlr_headers})
target_link_libraries(devs_grammar PUBLIC ${antlr_runtime})
# ANTLR 4.7 writes u8"" literals for std::string, and both generated files define the same file-local names.
target_compile_options(devs_grammar PRIVATE -w -fno-char8_t)
set_target_properties(devs_grammar PROPERTIES UNITY_BUILD OFF)
