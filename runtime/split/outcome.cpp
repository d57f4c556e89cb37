#include "split/outcome.h"

#include "base/plain_bytes.h"
#include "experiment/wire.h"
#include "stats/outliner.h"
#include "text/format.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace devs {
namespace {

/// Without its site, which `RunResult::fault` has in words.
void put_fault(std::string& out, const Fault& fault) {
  put(out, fault.kind);
  put(out, fault.time);
  for (const std::string* text : {&fault.path, &fault.state, &fault.processes, &fault.stamp})
    put(out, *text);
  put(out, fault.loop.max_steps);
  put(out, fault.loop.count);
  put(out, fault.loop.named.size());
  for (const auto& [position, path] : fault.loop.named) {
    put(out, position);
    put(out, path);
  }
}

Fault take_fault(std::string_view& in) {
  Fault fault{.kind = take<Fault::Kind>(in), .time = take<Time>(in)};
  for (std::string* text : {&fault.path, &fault.state, &fault.processes, &fault.stamp})
    *text = take<std::string>(in);
  fault.loop = {.max_steps = take<std::uint64_t>(in), .count = take<std::uint64_t>(in)};
  fault.loop.named.resize(take<std::size_t>(in));
  for (auto& [position, path] : fault.loop.named) {
    position = take<std::string>(in);
    path = take<std::string>(in);
  }
  return fault;
}

void add_result(RunResult& whole, RunResult part) {
  whole.ending = part.ending;
  whole.end = std::max(whole.end, part.end);
  whole.passed_last_tick |= part.passed_last_tick;
  whole.totals += part.totals;
  for (std::size_t kind = 0; kind < RequestWarnings::KindCount; ++kind) {
    RequestWarnings::Warning &known = whole.warnings.of_kinds[kind], &added = part.warnings.of_kinds[kind];
    if (added.components != 0 && (known.components == 0 || added.position < known.position))
      std::swap(known, added);
    known.components += added.components;
  }
  std::erase_if(part.series, [](const Series& series) { return series.is_stand_in(); }); // only for replications
  std::vector<Series> earlier = std::exchange(whole.series, {});
  whole.series.reserve(earlier.size() + part.series.size());
  std::merge(std::move_iterator(earlier.begin()), std::move_iterator(earlier.end()),
             std::move_iterator(part.series.begin()), std::move_iterator(part.series.end()),
             std::back_inserter(whole.series), [](const Series& a, const Series& b) { return a.place < b.place; });
}

/// Several parts may be in a zero-time loop in one instant, and the report names the components of them all.
std::string describe_loop(Fault first, std::span<const std::pair<Fault, std::string>> others,
                          std::int64_t ticks_per_second) {
  Loop& loop = first.loop;
  for (const auto& [other, text] : others) {
    if (other.loop.count != 0 && other.time == first.time) {
      loop.count += other.loop.count;
      loop.named.insert(loop.named.end(), other.loop.named.begin(), other.loop.named.end());
    }
  }
  std::ranges::sort(loop.named);
  loop.named.resize(std::min(loop.named.size(), Loop::most_named));
  first.rule = loop.rule();
  return describe(first, ticks_per_second);
}

} // namespace

void put_part_report(std::string& report, const RunResult& result, const std::optional<Fault>& fault,
                     std::uint64_t letters_sent_away) {
  put(report, encode_result(result));
  put(report, letters_sent_away);
  put(report, fault.has_value());
  if (fault)
    put_fault(report, *fault);
}

std::string report_of_failure(const std::exception_ptr& failure, unsigned rank) {
  std::string report;
  put(report, encode_failure(failure, rank));
  return report;
}

Merged merge_reports(std::span<const std::string> reports, std::int64_t ticks_per_second) {
  Merged merged;
  RunResult& whole = merged.result;
  std::vector<std::pair<Fault, std::string>> faults;
  for (std::string_view rest : reports) {
    while (!rest.empty()) {
      RunResult part = decode_result(take<std::string>(rest));
      merged.letters_sent_away += take<std::uint64_t>(rest);
      if (take<bool>(rest))
        faults.emplace_back(take_fault(rest), part.fault);
      add_result(whole, std::move(part));
    }
  }
  Outliner::drop_excess(whole.series);
  if (faults.empty())
    return merged;

  std::ranges::sort(faults, {}, [](const auto& entry) -> const std::string& { return entry.first.stamp; });
  const auto& [first, text] = faults.front();
  merged.fault_stamp = first.stamp;
  whole.ending = RunResult::Ending::Faulted;
  whole.end = first.time;
  whole.fault = first.loop.count != 0 ? describe_loop(first, std::span(faults).subspan(1), ticks_per_second) : text;
  return merged;
}

std::string summary_of_split(const Partition& partition, std::uint64_t windows, const Merged& merged,
                             std::int64_t ticks_per_second) {
  std::string text = "parts: " + std::to_string(partition.parts) + "\nwindow: ";
  append_time(text, partition.window, ticks_per_second);
  const std::uint64_t messages =
      std::max({merged.result.totals.counts.messages, merged.letters_sent_away, std::uint64_t{1}});
  return text + "\nwindows: " + std::to_string(windows) +
         "\ncrossed: " + std::to_string(static_cast<double>(merged.letters_sent_away) / static_cast<double>(messages)) +
         "\n";
}

} // namespace devs
