#pragma once

#include "collections/pool.h"
#include "devs/abi.h"
#include "files/line_reader.h"
#include "segment/column_choices.h"

#include <string>
#include <vector>

namespace devs {

/// Fills `list`, the value of a parameter that is a list, from a CSV table: structs by column name, anything else from
/// one column. Gives warnings about what it had to assume, and throws BadInput where it would have to guess.
std::vector<std::string> read_table(const ProgramInfo& program, Pool& pool, const ParameterInfo& parameter,
                                    LineReader& lines, void* list, Conventions& conventions);

} // namespace devs
