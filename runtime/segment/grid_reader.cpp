#include "segment/grid_reader.h"

#include "collections/value.h"
#include "text/tagged.h"

#include <algorithm>

namespace devs {
namespace {

/// The comma comes last, since beside another separator it is a decimal comma.
char grid_separator(CsvReader& csv) {
  for (const char separator : CsvReader::separators.substr(1))
    for (std::size_t line = 0; line < CsvReader::most_title_lines; ++line) {
      const Cells cells = csv.peek(line, separator).value_or(Cells());
      if (cells.size() > 1)
        return separator;
      if (!is_blank(cells) && csv.peek(line, ',').value_or(Cells()).size() > 1)
        break;
    }
  return ',';
}

} // namespace

bool is_grid(const TypeInfo& list, CsvReader& csv) {
  if (list.element->kind != TypeKind::List)
    return false;
  bool has_cells = false;
  for (std::size_t line = 0; line < CsvReader::most_title_lines; ++line) {
    const Cells cells = csv.peek(line, ',').value_or(Cells());
    if (std::ranges::any_of(cells, [](const std::string& cell) { return cell.starts_with('['); }))
      return false;
    has_cells |= !is_blank(cells);
  }
  return has_cells;
}

void read_grid(const ProgramInfo& program, Pool& pool, const ParameterInfo& parameter, CsvReader& csv, void* list) {
  const TypeInfo& row_type = *parameter.type->element;
  const TypeInfo& cell_type = *row_type.element;
  csv.start_at(0, grid_separator(csv));
  while (csv.next()) {
    std::size_t width = csv.cells().size();
    while (!is_optional(cell_type) && csv.cells()[width - 1].empty()) // a spreadsheet pads short rows
      --width;
    Value row(pool, row_type);
    for (std::size_t column = 0; column < width; ++column) {
      Value cell(pool, cell_type);
      csv.read_cell(column, "parameter", parameter.name, program, pool, cell_type, cell.data());
      add_entry(pool, row_type, block_of(row.data()), nullptr, cell.data());
    }
    add_entry(pool, *parameter.type, block_of(list), nullptr, row.data());
  }
}

} // namespace devs
