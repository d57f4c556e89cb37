#include "collections/block.h"
#include "devs/calls.h"
#include "kernel/context.h"

namespace devs {

void devs_grow_table(Context* context, const TypeInfo* type, Block** table) {
  make_room(*context->pool, *type, *table);
}

} // namespace devs
