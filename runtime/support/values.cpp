#include "collections/value.h"
#include "devs/calls.h"
#include "kernel/context.h"
#include "text/format.h"

#include <cstring>
#include <string>

namespace devs {

std::int32_t devs_compare(const TypeInfo* type, const void* a, const void* b) {
  const std::partial_ordering order = compare(*type, a, b);
  return std::is_lt(order) ? -1 : std::is_eq(order) ? 0 : std::is_gt(order) ? 1 : 2;
}

void devs_copy(void* to, const void* from, std::size_t size) noexcept { std::memmove(to, from, size); }

void devs_retain_value(const TypeInfo* type, const void* value) { retain(*type, value); }

void devs_release_value(Context* context, const TypeInfo* type, const void* value) {
  release(*context->pool, *type, value);
}

Block* devs_text(Context* context, const TypeInfo* type, const void* value) {
  std::string text;
  append_value(text, *type, value, context->program->ticks_per_second);
  return make_bytes(*context->pool, text);
}

} // namespace devs
