#pragma once

#include "collections/descent.h"
#include "devs/type_info.h"
#include "devs_sim.h"

#include <forward_list>
#include <string>
#include <vector>

namespace devs {

/// A copy of a value, as a host reads it. Moving it leaves its parts where they are.
class TypedOutput {
public:
  TypedOutput() = default;
  /// Throws LimitReached.
  TypedOutput(const TypeInfo& type, const void* value, std::int64_t ticks_per_second);

  const devs_value& value() const { return root_; }

private:
  struct Walk {
    std::int64_t ticks_per_second;
    std::size_t bytes = 0;
    Descent descent;

    void count(std::size_t more);
  };

  devs_value copy(const TypeInfo& type, const void* value, Walk& walk);
  devs_value copy_struct(const TypeInfo& type, const void* value, Walk& walk);
  devs_value copy_fields(Slice<FieldInfo> fields, const void* record, Walk& walk);
  devs_value copy_entries(const TypeInfo& type, const Block* block, Walk& walk);
  devs_value keep_text(std::string text, Walk& walk);
  devs_value keep_items(devs_kind kind, std::vector<devs_value> items, Walk& walk);

  devs_value root_{};
  std::forward_list<std::vector<devs_value>> items_;
  std::forward_list<std::string> texts_;
};

} // namespace devs
