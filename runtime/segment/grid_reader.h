#pragma once

#include "segment/csv_reader.h"

namespace devs {

/// Whether the table is for a list of lists, and none of its first rows holds a list in brackets.
bool is_grid(const TypeInfo& list, CsvReader& csv);

/// Fills a parameter that is a list of lists from plain cells, with a row for each inner list.
void read_grid(const ProgramInfo& program, Pool& pool, const ParameterInfo& parameter, CsvReader& csv, void* list);

} // namespace devs
