#include "base/bad_input.h"
#include "collections/value.h"
#include "devs/calls.h"
#include "kernel/context.h"
#include "segment/value_reader.h"

#include <cstring>

namespace devs {

bool devs_parse(Context* context, const TypeInfo* type, const Block* text, void* value) {
  try {
    read_value(*context->program, *context->pool, *type, bytes_of(text), value, context->now);
    return true;
  } catch (const BadInput&) {
    release(*context->pool, *type, value);
    std::memset(value, 0, type->size);
    return false;
  }
}

} // namespace devs
