#include "codegen/record_layout.h"

#include "codegen/facts.h"
#include "devs/cache_line.h"
#include "ir/footprint.h"

#include <algorithm>
#include <cstddef>

namespace devsc::codegen {
namespace {

constexpr std::uint32_t word_size = sizeof(std::uint64_t), count_size = sizeof(std::uint32_t);

/// Places each slot as early as it fits, so that small ones fill the gaps that alignment leaves.
class RecordPacker {
public:
  std::uint32_t place(std::uint32_t size, std::uint32_t alignment) {
    for (std::size_t index = 0; index < gaps_.size(); ++index) {
      const auto [start, length] = gaps_[index];
      const std::uint32_t offset = round_up(start, alignment);
      if (offset + size > start + length)
        continue;
      gaps_.erase(gaps_.begin() + static_cast<std::ptrdiff_t>(index));
      add_gap(start, offset);
      add_gap(offset + size, start + length);
      return offset;
    }
    const std::uint32_t offset = round_up(end_, alignment);
    add_gap(end_, offset);
    end_ = offset + size;
    return offset;
  }

  std::uint32_t place(std::uint32_t size) { return place(size, size); }

  /// A record that nearly fills a cache line takes all of it, and so never straddles two.
  std::uint32_t size() const {
    const std::uint32_t size = round_up(end_, word_size);
    return size == devs::cache_line - word_size ? devs::cache_line : size;
  }

private:
  void add_gap(std::uint32_t start, std::uint32_t end) {
    if (start != end)
      gaps_.push_back({.offset = start, .size = end - start});
  }

  std::uint32_t end_ = offsetof(devs::Component, first_model_byte);
  std::vector<devs::Extent> gaps_;
};

std::uint32_t narrowest_size(const ir::Type& range) {
  if (range.low.kind == ir::Bound::Kind::Constant && range.high.kind == ir::Bound::Kind::Constant)
    for (std::uint32_t size = 1; size < word_size; size *= 2)
      if (const std::int64_t bound = std::int64_t{1} << ((8 * size) - 1);
          range.low.value >= -bound && range.high.value < bound)
        return size;
  return word_size;
}

void place_inbox(RecordPacker& packer, TypeLayouts& types, const ir::Port& port, Inbox& inbox, RecordLayout& record) {
  const auto cleared = [&](std::uint32_t size) {
    return record.inbox_extents.emplace_back(devs::Extent{.offset = packer.place(size), .size = size}).offset;
  };
  inbox.entry = port.is_array ? types.indexed(port.type) : port.type;
  inbox.list = types.list_of(inbox.entry);
  if (inbox.counts)
    inbox.count_offset = cleared(count_size);
  if (inbox.fold)
    inbox.sum_offset = cleared(inbox.fold->is_narrow ? count_size : word_size);
  if (inbox.form == Inbox::Form::Queued)
    inbox.first_offset = packer.place(types.layout(inbox.entry).size, types.layout(inbox.entry).alignment);
  if (inbox.form != Inbox::Form::Folded)
    inbox.list_offset = cleared(word_size);
}

void place_statistics(RecordPacker& packer, const ir::Program& program, const ir::Atomic& model, RecordLayout& record) {
  if (!model.watches.empty() || !model.tallies.empty() || (model.processes && !model.processes->resources.empty()))
    record.meters_offset = packer.place(count_size);
  if (!model.watches.empty())
    record.changes_offset = packer.place(1);
  record.watchers.resize(model.members.size());
  for (std::size_t watch = 0; watch < model.watches.size(); ++watch)
    for (const std::uint32_t member :
         ir::footprint(program, program.functions[model.watches[watch].value].body).members)
      record.watchers[member] |= watch_bit(watch);
}

template <class Test>
bool any_transition(const ir::Program& program, const ir::Atomic& model, Test test) {
  std::vector transitions = model.handlers;
  transitions.insert(transitions.end(), {model.internal, model.external, model.confluent});
  return std::ranges::any_of(transitions,
                             [&](const auto& function) { return function && test(program.functions[*function]); });
}

} // namespace

RecordLayout lay_out_record(const ir::Program& program, TypeLayouts& types, const ir::Model& model, bool counts_awake,
                            bool is_member) {
  const ir::Atomic& atomic = *model.atomic();
  RecordLayout record;
  RecordPacker packer;
  // Inboxes come first, since a delivery also touches the flags.
  for (std::uint32_t port = 0; port < model.inputs.size(); ++port)
    place_inbox(packer, types, model.inputs[port], record.inboxes.emplace_back(plan_inbox(program, model, port)),
                record);
  for (std::size_t port = 0; port < model.outputs.size(); ++port)
    record.route_offsets.push_back(packer.place(count_size));
  if (is_member)
    record.key_offset = packer.place(word_size);
  if (any_transition(program, atomic, [&](const ir::Function& function) {
        return contains_op(program, function.body, ir::Op::Elapsed);
      }))
    record.last_offset = packer.place(word_size);
  if (any_transition(program, atomic, [](const ir::Function& function) { return function.effects.draws; }))
    record.stream_offset = packer.place(word_size);
  for (const ir::Member& member : atomic.members) {
    const ValueLayout& layout = types.layout(member.type);
    const bool is_int_field = member.role == ir::Member::Role::Field && types.kind(member.type) == ir::TypeKind::Int;
    const std::uint32_t size = is_int_field ? narrowest_size(types[member.type]) : layout.size;
    record.members.push_back({.offset = packer.place(size, is_int_field ? size : layout.alignment), .size = size});
  }
  place_statistics(packer, program, atomic, record);
  if (counts_awake && possible_lifespans(program, atomic).positive)
    record.awake_offset = packer.place(1);
  record.size = packer.size();
  return record;
}

} // namespace devsc::codegen
