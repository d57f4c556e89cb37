#pragma once

// How tables and messages name what a point was given.

#include "devs/abi.h"

#include <string>
#include <string_view>

namespace devs {

std::string shell_word(std::string_view text);

/// The `--set` that gives a parameter this text, quoted for a shell.
std::string set_option(const ParameterInfo& parameter, std::string_view text);

/// For a table's cell: the value that was read from `text`, or the file that this names.
std::string value_label(const ProgramInfo& program, const ParameterInfo& parameter, std::string_view text,
                        const void* value);

/// For a table's cell: plain words as they are, and in quotes whatever a spreadsheet could take for more than text.
std::string name_label(std::string_view name);

} // namespace devs
