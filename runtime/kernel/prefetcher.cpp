#include "kernel/prefetcher.h"

#include "kernel/network.h"

namespace devs {

Prefetcher::Prefetcher(const Context& context) : routes_(context.routes) {
  const Network& network = *context.network;
  for (const ModelInfo& model : network.program.models) {
    for (const Slot slot : models_.emplace_back(describe(model)).blocks) {
      any_blocks_ |= slot.offset != 0;
      any_lists_ |= slot.list_stride != 0;
    }
  }
  const std::vector<std::uint32_t>& counts = network.record_counts;
  const ModelInfo& commonest = network.program.models[std::ranges::max_element(counts) - counts.begin()];
  record_bytes_ = std::min(commonest.record_size, most_fetched);
}

Prefetcher::Model Prefetcher::describe(const ModelInfo& model) {
  Model found{.route_offset = model.outputs.size == 0 ? 0 : model.outputs[0].route_offset};
  auto* slot = found.blocks.begin();
  for (const FieldInfo& field : model.fields)
    if (field.type->managed && field.type->kind != TypeKind::Struct && slot != found.blocks.end())
      *slot++ = {.offset = field.offset,
                 .list_stride = field.type->kind == TypeKind::List ? field.type->stride : 0,
                 .is_sent = std::ranges::count(model.outputs, field.type, &PortInfo::type) != 0};
  return found;
}

std::size_t Prefetcher::typical_bytes(const ModelInfo& model) {
  constexpr std::size_t typical_block = 128;
  const auto blocks = std::ranges::count_if(describe(model).blocks, [](Slot slot) { return slot.offset != 0; });
  return model.record_size + (blocks * typical_block);
}

} // namespace devs
