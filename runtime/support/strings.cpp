#include "collections/block.h"
#include "collections/value.h"
#include "devs/calls.h"
#include "kernel/context.h"

#include <cstring>
#include <string_view>

namespace devs {

Block* devs_join(Context* context, const TypeInfo* type, Block* first, const Block* second) {
  const std::string_view added = bytes_of(second);
  if (added.empty())
    return first;
  const std::uint64_t length = std::uint64_t{length_of(first)} + added.size();
  if (!first || references(*first) != 1 || length > first->capacity)
    reallocate(*context->pool, *type, first, length);
  std::memcpy(first->entries() + first->length, added.data(), added.size());
  first->length = static_cast<std::uint32_t>(length);
  first->head += second->head;
  return first;
}

} // namespace devs
