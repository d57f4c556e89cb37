#pragma once

#include "codegen/unit.h"

#include <cstring>
#include <map>
#include <span>
#include <vector>

namespace devsc::codegen {

template <class T>
llvm::Constant* raw_data(Unit& unit, std::span<const T> items) {
  const llvm::StringRef bytes(reinterpret_cast<const char*>(items.data()), items.size_bytes());
  return items.empty() ? nullptr : unit.data(llvm::ConstantDataArray::getString(unit.context, bytes, false));
}

/// Makes a constant of one of the runtime's own structs. Numbers are set as in C++ and pointers by `point`, so that no
/// layout is written down twice.
template <class T>
class Image {
public:
  explicit Image(Unit& unit) : unit_(&unit) { std::memset(&value_, 0, sizeof value_); }

  T* operator->() { return &value_; }

  template <class Member>
  void point(Member T::* member, llvm::Constant* target) {
    if (target)
      pointers_[(reinterpret_cast<char*>(&(value_.*member)) - reinterpret_cast<char*>(&value_)) / sizeof(void*)] =
          target;
  }

  template <class Item>
  void slice(devs::Slice<Item> T::* member, const std::vector<llvm::Constant*>& items) {
    (value_.*member).size = items.size();
    point(member, items.empty() ? nullptr : unit_->data(llvm::ConstantStruct::getAnon(items)));
  }

  /// For items that hold no pointers and no padding.
  template <class Item>
  void raw_slice(devs::Slice<Item> T::* member, const std::vector<Item>& items) {
    (value_.*member).size = items.size();
    point(member, raw_data(*unit_, std::span(items)));
  }

  llvm::Constant* constant() const {
    static_assert(sizeof(T) % sizeof(void*) == 0);
    std::uint64_t words[sizeof(T) / sizeof(void*)];
    std::memcpy(words, &value_, sizeof value_);
    std::vector<llvm::Constant*> parts;
    for (const std::uint64_t word : words) {
      const auto pointer = pointers_.find(parts.size());
      parts.push_back(pointer != pointers_.end() ? pointer->second : llvm::ConstantInt::get(unit_->i64, word));
    }
    return llvm::ConstantStruct::getAnon(parts);
  }

private:
  Unit* unit_;
  T value_;
  std::map<std::size_t, llvm::Constant*> pointers_;
};

} // namespace devsc::codegen
