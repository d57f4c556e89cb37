#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <utility>

namespace devsc::ir {

enum class TypeId : std::uint32_t {};
enum class ExprId : std::uint32_t {};
enum class StmtId : std::uint32_t {};
enum class FunctionId : std::uint32_t {};
enum class ModelId : std::uint32_t {};
enum class ConstantId : std::uint32_t {};
enum class ComponentId : std::uint32_t {};
enum class CouplingId : std::uint32_t {};

template <class Id>
constexpr std::uint32_t index_of(Id id) {
  return static_cast<std::uint32_t>(id);
}

/// Items named by a typed id. References stay valid as the table grows.
template <class Id, class Item>
class Table {
public:
  Id add(Item item) {
    items_.push_back(std::move(item));
    return static_cast<Id>(items_.size() - 1);
  }
  Item& operator[](Id id) { return items_[index_of(id)]; }
  const Item& operator[](Id id) const { return items_[index_of(id)]; }
  std::uint32_t size() const { return static_cast<std::uint32_t>(items_.size()); }
  auto begin() const { return items_.begin(); }
  auto end() const { return items_.end(); }

private:
  std::deque<Item> items_;
};

} // namespace devsc::ir
