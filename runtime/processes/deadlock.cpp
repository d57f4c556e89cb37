#include "processes/deadlock.h"

#include "collections/value.h"

#include <algorithm>
#include <map>

namespace devs {
namespace {

/// Who waits for whom. Resources are nodes too, after the processes, which keeps the edges linear in number.
class WaitGraph {
public:
  explicit WaitGraph(const SchedulerView& scheduler)
      : scheduler_(scheduler), first_resource_(scheduler.processes.size()), holding_(scheduler.processes["holding"]),
        parent_(scheduler.processes["parent"]), queues_(scheduler.table("queues")),
        requests_(field_named(queues_.row_type().fields, "requests")) {
    for (std::int64_t process = 0; process < first_resource_; ++process) {
      if (!is_awaitable(process))
        continue;
      if (parent_[process] >= 0)
        nodes_[parent_[process]].awaited.push_back(process);
      for (const Units& held : scheduler.holdings(process))
        nodes_[first_resource_ + held.resource].awaited.push_back(process);
    }
    for (std::int64_t queue = 0; queue < queues_.size(); ++queue)
      note_shortages(queue);
    for (std::int64_t queue = 0; queue < queues_.size(); ++queue)
      add_requests(queue);
  }

  /// Drops the processes that are in a `try`, and whatever waits for those or for one that waits for nobody.
  void drop_what_may_go_on() {
    std::map<std::int64_t, std::vector<std::int64_t>> waiters;
    std::vector<std::int64_t> hopeful;
    const Table::Column attempt = scheduler_.processes["attempt"];
    for (const auto& [waiter, node] : nodes_) {
      for (const std::int64_t awaited : node.awaited) {
        waiters[awaited].push_back(waiter);
        if (!nodes_.contains(awaited))
          hopeful.push_back(waiter);
      }
      for (std::int64_t process = waiter; process >= 0 && process < first_resource_; process = parent_[process])
        if (attempt[process] >= 0)
          hopeful.push_back(waiter);
    }
    while (!hopeful.empty()) {
      const std::int64_t next = hopeful.back();
      hopeful.pop_back();
      if (nodes_.erase(next) != 0)
        hopeful.insert(hopeful.end(), waiters[next].begin(), waiters[next].end());
    }
  }

  /// Depth first, with a stack of its own, as a chain may have millions of processes.
  std::vector<std::int64_t> find_cycle() {
    for (const auto& [start, unused] : nodes_) {
      std::vector<std::int64_t> trail{start};
      while (!trail.empty()) {
        Node& node = nodes_.at(trail.back());
        node.is_on_trail = node.followed < node.awaited.size();
        if (!node.is_on_trail) {
          trail.pop_back();
          continue;
        }
        const auto next = nodes_.find(node.awaited[node.followed++]);
        if (next == nodes_.end())
          continue;
        if (next->second.is_on_trail) {
          trail.erase(trail.begin(), std::ranges::find(trail, next->first));
          std::erase_if(trail, [&](std::int64_t each) { return each >= first_resource_; });
          return trail;
        }
        trail.push_back(next->first);
      }
    }
    return {};
  }

private:
  struct Node {
    std::vector<std::int64_t> awaited;
    std::size_t followed = 0;
    bool is_on_trail = false;
  };

  /// Only such a process can be in a cycle.
  bool is_awaitable(std::int64_t process) const {
    return scheduler_.activity(process) != Activity::Ended && (holding_[process] >= 0 || parent_[process] >= 0);
  }

  /// Each starts with its standing.
  std::vector<const void*> requests_in(std::int64_t queue) const {
    return ordered_entries(*requests_.type, block_of(field_of(queues_.row(queue), requests_.offset)));
  }

  bool is_ahead(const void* request, const void* other) const {
    return std::is_lt(compare(*requests_.type->key, request, other));
  }

  void note_shortages(std::int64_t queue) {
    const std::vector<const void*> requests = requests_in(queue);
    if (requests.empty())
      return;
    const Table resources = scheduler_.table("resources");
    for (const Units& need : scheduler_.needs(queue).all()) {
      const std::int64_t capacity = resources["capacity"][need.resource];
      if (need.amount > capacity || need.amount <= capacity - resources["busy"][need.resource])
        continue;
      const void*& first = first_short_[need.resource];
      if (!first || is_ahead(requests.front(), first))
        first = requests.front();
    }
  }

  void add_requests(std::int64_t queue) {
    const std::vector<Units> needs = scheduler_.needs(queue).all();
    for (const void* request : requests_in(queue)) {
      const std::int64_t process =
          load_integer(*requests_.type->element, field_of(request, requests_.type->element_offset));
      if (!is_awaitable(process))
        continue;
      for (const Units& need : needs)
        if (const auto first = first_short_.find(need.resource);
            first != first_short_.end() && !is_ahead(request, first->second))
          nodes_[process].awaited.push_back(first_resource_ + need.resource);
    }
  }

  const SchedulerView& scheduler_;
  std::int64_t first_resource_;
  Table::Column holding_, parent_;
  Table queues_;
  const FieldInfo& requests_;
  std::map<std::int64_t, const void*> first_short_; ///< by resource: the first request that its holders keep waiting
  std::map<std::int64_t, Node> nodes_;
};

} // namespace

std::vector<std::int64_t> find_deadlock(const SchedulerView& scheduler, bool more_may_happen) {
  WaitGraph graph(scheduler);
  if (more_may_happen)
    graph.drop_what_may_go_on();
  return graph.find_cycle();
}

} // namespace devs
