#pragma once

#include "check/context.h"

namespace devsc::check {

/// Parses a file and, once each, all that it imports, and enters their declarations by name.
const Module& load_program(Context& context, source::FileId main);

/// Sets the program's tick from the main file.
void set_resolution(Context& context, const Module& main);

/// An environment for what belongs to the file but to none of its declarations.
const Environment& file_environment(Context& context, const Module& module);

std::vector<const Symbol*> in_written_order(const Module& module);

/// One that the compiler needs. Null after an error.
const Module* load_library(const Environment& importer, const syntax::Name& name);

} // namespace devsc::check
