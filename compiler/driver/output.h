#pragma once

#include "host/files.h"
#include "source/diagnostic.h"
#include "source/source_set.h"

#include <span>
#include <string>
#include <string_view>

namespace devsc::driver {

/// To standard output. Throws host::Failure.
void print_result(std::string_view text);

/// `devsc: error: message` to standard error.
void print_error(std::string_view message);

/// To standard error, in colour if that is a terminal.
void print_diagnostics(const source::Diagnostics& diagnostics, const source::SourceSet& sources);

/// The paths of the files in a SourceSet.
std::vector<host::Path> source_paths(const source::SourceSet& sources);

/// Throws host::Failure if writing `destination` would destroy one of the `inputs`, or any other model.
void protect_inputs(const std::string& destination, std::span<const host::Path> inputs);

/// Writes what `-o` asks for, where `-` is standard output, unless `protect_inputs` objects. Throws host::Failure.
void write_result(const std::string& destination, std::string_view bytes, std::span<const host::Path> inputs,
                  host::FileKind kind = host::FileKind::Data);

} // namespace devsc::driver
