#pragma once

// Lists of structs, read by the names of their fields, so that nothing here depends on their layout.

#include "devs/type_info.h"

#include <cstdint>
#include <string_view>

namespace devs {

/// The last of that name, since a scheduler's fields follow the modeller's. Throws std::logic_error if there is none.
const FieldInfo& field_named(Slice<FieldInfo> fields, std::string_view name);

class Table {
public:
  /// One field of every row: a bool, int, time or enum.
  class Column {
  public:
    Column(const Table& table, std::string_view name);

    std::int64_t operator[](std::int64_t row) const;
    const TypeInfo& type() const { return *field_->type; }

  private:
    const TypeInfo* list_;
    const Block* block_;
    const FieldInfo* field_;
  };

  Table(const TypeInfo& type, const void* value);

  std::int64_t size() const;
  bool has(std::int64_t row) const { return row >= 0 && row < size(); }
  const void* row(std::int64_t row) const;
  const TypeInfo& row_type() const { return *type_->element; }
  Column operator[](std::string_view name) const { return {*this, name}; }
  /// The list in a field of a row.
  Table table(std::int64_t row, std::string_view name) const;

private:
  const TypeInfo* type_;
  const Block* block_;
};

} // namespace devs
