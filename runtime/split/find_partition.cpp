#include "split/find_partition.h"

#include "experiment/run.h"
#include "random/stream.h"
#include "split/balance.h"
#include "split/clusters.h"

#include <algorithm>

namespace devs {
namespace {

/// Joins what has the shortest delays too, for as long as that leaves the parts in balance: the window then grows.
Clusters widen_window(const Graph& graph, Clusters clusters, std::uint32_t parts) {
  Time shortest = infinity, longest = 0;
  graph.for_each_link([&](const Graph::Link& link) {
    if (link.least_delay > 0 && link.least_delay != infinity) {
      shortest = std::min(shortest, link.least_delay);
      longest = std::max(longest, link.least_delay);
    }
  });
  constexpr Time growth = 8;
  const std::uint64_t heaviest = std::max(std::ranges::max(clusters.weights()), clusters.total_weight() / parts);
  while (shortest <= longest / growth) {
    const Time long_enough = shortest * growth;
    Clusters wider(graph, long_enough);
    if (wider.weights().size() < parts || std::ranges::max(wider.weights()) > heaviest)
      break;
    clusters = std::move(wider);
    shortest = infinity;
    graph.for_each_link([&](const Graph::Link& link) {
      if (link.least_delay >= long_enough)
        shortest = std::min(shortest, link.least_delay);
    });
  }
  return clusters;
}

/// A sample of them if there are many for each cluster, which tells as much.
std::vector<Crossing> crossings_of(const Graph& graph, const Clusters& clusters) {
  constexpr std::size_t enough_for_each = 8, enough_anyway = 100'000;
  const std::size_t one_in =
      1 + (graph.survey.links.size() / std::max(enough_anyway, enough_for_each * clusters.weights().size()));
  std::vector<Crossing> crossings;
  Stream chance{1};
  graph.for_each_link([&](const Graph::Link& link) {
    if (graph.is_hub(link.from) || (one_in > 1 && chance.next() >= UINT64_MAX / one_in))
      return;
    if (const Crossing crossing(clusters.of(link.from), clusters.of(link.to));
        crossing.first != crossing.second && crossing.first != none && crossing.second != none)
      crossings.push_back(crossing);
  });
  return crossings;
}

Time window_of(const Graph& graph, const Clusters& clusters, const std::vector<std::uint16_t>& parts) {
  const auto part_of = [&](std::uint32_t index) {
    return clusters.of(index) == none ? Partition::anywhere : parts[clusters.of(index)];
  };
  // The least and the greatest part that each hub leads to.
  std::vector<std::pair<std::uint16_t, std::uint16_t>> spans(graph.count_of(HubVertex), {Partition::anywhere, 0});
  const auto span_of = [&](std::uint32_t hub) -> auto& { return spans[hub - graph.index_of(vertex_of(HubVertex, 0))]; };
  graph.for_each_link([&](const Graph::Link& link) {
    if (graph.is_hub(link.from) && clusters.of(link.to) != none) {
      auto& [least, greatest] = span_of(link.from);
      least = std::min(least, part_of(link.to));
      greatest = std::max(greatest, part_of(link.to));
    }
  });
  Time window = infinity;
  graph.for_each_link([&](const Graph::Link& link) {
    if (link.least_delay <= 0 || link.least_delay >= window || graph.is_hub(link.from) || !clusters.is_fed(link.from))
      return;
    const auto [least, greatest] =
        graph.is_hub(link.to) ? span_of(link.to) : std::pair(part_of(link.to), part_of(link.to));
    if (least != Partition::anywhere && (least != greatest || least != part_of(link.from)))
      window = link.least_delay;
  });
  return window;
}

std::variant<Partition, std::string> partition_of(const Graph& graph, std::uint32_t most_parts) {
  Clusters smallest(graph, 1);
  if (smallest.is_lopsided())
    return smallest.fatal_join() ? place_of(*smallest.fatal_join()) + ": " + smallest.fatal_join()->subject
                                 : std::string("one component or family is nearly all of the network");
  Partition partition{.parts = std::min<std::uint32_t>(most_parts, smallest.weights().size())};
  const Clusters clusters = widen_window(graph, std::move(smallest), partition.parts);
  const std::vector<std::uint16_t> parts = balance(clusters.weights(), crossings_of(graph, clusters), partition.parts);
  partition.window = window_of(graph, clusters, parts);
  for (std::uint32_t kind = 0; kind < graph.kind_count(); ++kind) {
    std::vector<std::uint16_t>& owners = partition.owners.emplace_back(graph.count_of(kind), Partition::anywhere);
    for (std::uint32_t number = 0; number < owners.size(); ++number)
      if (const std::uint32_t cluster = clusters.of(graph.index_of(vertex_of(kind, number))); cluster != none)
        owners[number] = parts[cluster];
  }
  return partition;
}

} // namespace

std::variant<Partition, std::string> find_partition(const Plan& plan, std::uint32_t most_parts) {
  if (const Site* obstacle = plan.program.split_obstacle)
    return place_of(*obstacle) + ": " + obstacle->subject;
  if (plan.program.may_idle && plan.until == infinity)
    return "a run with `idle` and without --until ends when all of it is at rest";
  if (!plan.segment.draws().empty())
    return "--input has rows that decide draws";

  Survey survey;
  Part nothing(nullptr, 0);
  Settings settings = settings_of(plan, 0);
  settings.threads = 1;
  settings.part = &nothing;
  settings.survey = &survey;
  Simulation simulation(plan.program, settings);
  if (!simulation.start(arguments_of(plan, 0))) {
    const Fault& fault = *simulation.fault();
    return (fault.site ? place_of(*fault.site) + ": " : "") + fault.rule;
  }
  return partition_of(Graph(simulation.network(), survey), std::min<std::uint32_t>(most_parts, Partition::anywhere));
}

} // namespace devs
