#include "kernel/observers.h"

#include <algorithm>
#include <utility>

namespace devs {

std::uint32_t Observers::add(const Observer& observer) {
  if (free_entries_.empty()) {
    free_entries_.push_back(entries_.size());
    entries_.push_back({.reader = readers_.add(all_, entries_.size())});
  }
  const std::uint32_t number = free_entries_.back();
  free_entries_.pop_back();
  Entry& entry = entries_[number];
  entry.observer = observer;
  entry.serial = added_++;
  readers_.doubt(entry.reader);
  return number;
}

void Observers::remove(std::uint32_t number) {
  entries_[number].observer.evaluate = nullptr;
  readers_.forget_reads(entries_[number].reader);
  free_entries_.push_back(number);
}

void Observers::make_room(std::uint32_t ids, std::size_t families) {
  by_component_.resize(ids);
  by_family_.resize(families);
}

void Observers::forget(Readers::Reads& reads) {
  readers_.doubt_readers_of(reads);
  reads.clear();
}

void Observers::doubt_all() {
  sums_.forget_all();
  for (const Entry& entry : entries_)
    readers_.doubt(entry.reader);
}

[[gnu::always_inline]] inline void Observers::evaluate(Context& context, const Entry& entry) {
  current_ = &entry.observer;
  context.instance = entry.observer.instance;
  sums_.begin(entry.reader, entry.serial);
  entry.observer.evaluate(&context, context.environments + entry.observer.environment);
  first_read_count_ = 0;
}

void Observers::evaluate(Context& context) {
  context.current = nullptr;
  const Phase phase = std::exchange(context.phase, Phase::Observers);
  const auto entry_of = [&](std::uint32_t reader) -> const Entry& { return entries_[readers_.place_of(reader)]; };
  const auto precedes = [&](std::uint32_t a, std::uint32_t b) {
    const Entry &one = entry_of(a), &other = entry_of(b);
    if (one.observer.member == other.observer.member || one.observer.member == none || other.observer.member == none)
      return one.serial < other.serial;
    const Network& network = *context.network;
    const Place first{.group = network.members[one.observer.member].group},
        second{.group = network.members[other.observer.member].group};
    if (const auto [left, right] = network.siblings(first, second); left != right)
      return network.precedes(left, right);
    return network.groups[first.group].depth < network.groups[second.group].depth;
  };
  if (context.population) {
    std::erase_if(all_.in_doubt, [&](std::uint32_t reader) {
      const bool is_removed = !entry_of(reader).observer.evaluate;
      if (is_removed)
        readers_.trust(reader);
      return is_removed;
    });
    std::ranges::sort(all_.in_doubt, precedes);
  } else {
    std::ranges::sort(all_.in_doubt);
  }
  const std::uint32_t call_depth = context.call_depth;
  for (const std::uint32_t reader : all_.in_doubt) {
    try {
      evaluate(context, entry_of(reader));
    } catch (...) {
      if (!sums_.was_reached())
        throw;
      // The report names the components that plain evaluation reads first.
      sums_.forget_all();
      first_read_count_ = 0;
      context.call_depth = call_depth;
      evaluate(context, entry_of(reader));
    }
  }
  readers_.trust(all_);
  context.phase = phase;
}

std::span<const Component* const> Observers::take_first_read() {
  return std::span(first_read_).first(std::exchange(first_read_count_, 0));
}

} // namespace devs
