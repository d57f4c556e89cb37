#include "kernel/readers.h"

#include <algorithm>

namespace devs {

std::uint32_t Readers::add(Set& set, std::uint32_t place) {
  readers_.push_back({.set = &set, .place = place});
  return size() - 1;
}

void Readers::put_in_order(Reads& reads, Read read) {
  const auto place = [&] { return std::ranges::lower_bound(reads, read.reader, {}, &Read::reader); };
  if (const auto known = place(); known != reads.end() && known->reader == read.reader) {
    *known = read;
    return;
  }
  // Forgotten reads go only when the list is full, and then leave as much room again, so that this is seldom done.
  if (reads.size() == reads.capacity()) {
    std::erase_if(reads, [&](const Read& each) { return !is_current(each); });
    reads.reserve(2 * reads.size());
  }
  reads.insert(place(), read);
}

void Readers::trust(Set& set) {
  for (const std::uint32_t reader : set.in_doubt)
    readers_[reader].is_in_doubt = false;
  set.in_doubt.clear();
}

} // namespace devs
