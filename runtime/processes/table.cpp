#include "processes/table.h"

#include "collections/block.h"
#include "collections/value.h"

#include <stdexcept>
#include <string>

namespace devs {

const FieldInfo& field_named(Slice<FieldInfo> fields, std::string_view name) {
  for (std::size_t index = fields.size; index-- > 0;)
    if (fields[index].name == name)
      return fields[index];
  throw std::logic_error("the scheduler has no field `" + std::string(name) + "`");
}

Table::Column::Column(const Table& table, std::string_view name)
    : list_(table.type_), block_(table.block_), field_(&field_named(table.row_type().fields, name)) {}

std::int64_t Table::Column::operator[](std::int64_t row) const {
  return load_integer(*field_->type, ring_entry(*list_, block_, row) + list_->element_offset + field_->offset);
}

Table::Table(const TypeInfo& type, const void* value) : type_(&type), block_(block_of(value)) {}

std::int64_t Table::size() const { return length_of(block_); }

const void* Table::row(std::int64_t row) const { return ring_entry(*type_, block_, row) + type_->element_offset; }

Table Table::table(std::int64_t row, std::string_view name) const {
  const FieldInfo& field = field_named(row_type().fields, name);
  return {*field.type, field_of(this->row(row), field.offset)};
}

} // namespace devs
