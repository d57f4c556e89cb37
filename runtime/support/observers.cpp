#include "kernel/observers.h"
#include "devs/calls.h"
#include "kernel/builder.h"
#include "support/observed.h"

namespace devs {

void devs_add_observer(Context* context, void (*evaluate)(Context*, const std::uint64_t*), const std::uint64_t* words,
                       std::uint32_t count, bool is_watch) {
  (is_watch ? context->builder->watches : context->builder->invariants)
      .push_back({.evaluate = evaluate,
                  .environment = context->builder->add_environment({words, count}),
                  .instance = context->instance,
                  .order = (context->part ? context->part->claims : 0) + (is_watch ? UINT64_MAX / 2 : 0)});
}

std::uint32_t devs_find_component(Context* context, const Site* site, std::uint32_t owner, std::uint32_t declaration,
                                  const std::int64_t* indices) {
  const Network& network = *context->network;
  const Group& group = observed_group(network, site, owner, declaration);
  const DeclarationInfo& info = network.program.declarations[declaration];
  std::uint32_t element = 0;
  for (std::uint32_t dimension = 0; dimension < info.index_count; ++dimension) {
    const IndexRange& range = network.ranges[group.ranges + dimension];
    const std::uint64_t offset = static_cast<std::uint64_t>(indices[dimension]) - range.low;
    if (offset >= static_cast<std::uint64_t>(range.count))
      devs_fail(context, site, Rule::ArrayIndex, indices[dimension], range.low, range.count);
    element = (element * range.count) + offset;
  }
  if (network.model_of(group).is_atomic)
    context->observers->note_read(network.record(group, element));
  return group.first + element;
}

bool devs_recall_sum(Context* context, const SumInfo* sum, const std::uint64_t* environment, std::int64_t* total) {
  const std::optional<std::int64_t> known = context->observers->sums().recall(*context, *sum, environment);
  *total = known.value_or(0);
  return known.has_value();
}

void devs_hold_for_sum(Context* context, const TypeInfo* type, const void* value) {
  context->observers->sums().hold(*context->pool, *type, value);
}

std::int64_t devs_add_term(Context* context, const std::uint64_t* environment) {
  return context->observers->sums().add_term(*context, environment);
}

void devs_close_sum(Context* context) { context->observers->sums().close(); }

} // namespace devs
