#pragma once

#include "devs/type_info.h"
#include "ir/type.h"

#include <cstdint>
#include <functional>
#include <map>
#include <vector>

namespace devsc::codegen {

/// See ir::Field::is_narrow.
inline constexpr std::uint32_t narrow_size = sizeof(std::int32_t);

struct ValueLayout {
  std::uint32_t size = 0;
  std::uint32_t alignment = 1;
  bool managed = false; ///< holds blocks
  std::vector<std::uint32_t> field_offsets;
};

struct EntryLayout {
  std::uint32_t element_offset = 0;
  std::uint32_t stride = 1;
};

inline constexpr std::uint32_t largest_in_registers = 256;

constexpr std::uint32_t round_up(std::uint32_t size, std::uint32_t unit) { return (size + unit - 1) / unit * unit; }

/// The program's types, those that code generation adds, and how their values lie in memory: see devs/type_info.h.
class TypeLayouts : public ir::Types {
public:
  explicit TypeLayouts(const ir::Types& types) : ir::Types(types) {}

  const ValueLayout& layout(ir::TypeId type);
  /// See large_values.h.
  bool is_large(ir::TypeId type) { return layout(type).size > largest_in_registers; }
  /// How many ints and times it is made of; 0 if it has anything else.
  std::size_t words_in(ir::TypeId type) const;
  devs::KeyOrder key_order(ir::TypeId key) const;
  EntryLayout entry_layout(ir::TypeId collection);
  devs::TypeKind runtime_kind(ir::TypeId type) const { return ir::runtime_kind(kind(type)); }

  /// Whether `test` holds for the type, or for one that its values can hold at any depth.
  bool any_part(ir::TypeId type, const std::function<bool(ir::TypeId)>& test) const;

  ir::TypeId list_of(ir::TypeId element) { return intern({.kind = ir::TypeKind::List, .element = element}); }
  /// A struct of an index into a port array and a message.
  ir::TypeId indexed(ir::TypeId message);
  /// A struct that the program does not declare. Those of one name must have the same names of fields.
  ir::TypeId tuple(std::string name, std::vector<ir::Field> fields);

private:
  ValueLayout compute_layout(ir::TypeId id);

  std::map<ir::TypeId, ValueLayout> layouts_;
};

} // namespace devsc::codegen
