#include "processes/pending.h"

#include "kernel/network.h"
#include "kernel/simulation.h"
#include "processes/deadlock.h"
#include "processes/phrases.h"

#include <algorithm>
#include <set>
#include <span>

namespace devs {
namespace {

/// The requests of one component that are pending at the end of a run.
class PendingRequests {
public:
  PendingRequests(const Simulation& simulation, const Component& component, Time end)
      : simulation_(simulation), scheduler_(simulation.program(), component), end_(end),
        since_(scheduler_.processes["since"]), queue_(scheduler_.processes["awaited"]),
        resources_(scheduler_.table("resources")) {
    for (std::int64_t process = 0; process < scheduler_.processes.size(); ++process)
      if (scheduler_.activity(process) == Activity::Asking)
        askers_.push_back(process);
    const Table::Column ticket = scheduler_.processes["ticket"];
    std::ranges::sort(askers_, {}, [&](std::int64_t process) { return ticket[process]; });
  }

  bool exist() const { return !askers_.empty(); }

  std::string deadlock(bool is_final) const {
    const std::vector<std::int64_t> cycle = find_deadlock(scheduler_, !is_final);
    if (cycle.empty())
      return "";
    const std::size_t others = askers_.size() - std::ranges::count(cycle, Activity::Asking, [&](std::int64_t process) {
                                 return scheduler_.activity(process);
                               });
    return "deadlock in " + path() + ": " +
           counted(cycle.size(), "process waits for itself", "processes wait for each other") +
           (is_final ? nothing_scheduled() : ", unless a capacity rises") + lines_of(cycle) +
           (others == 0 ? "" : "\n  " + counted(others, "other request is", "other requests are") + " pending");
  }

  std::string never_granted() const {
    std::set<std::int64_t> wanted;
    for (std::size_t index = 0; index < askers_.size() && index < most_named; ++index)
      for (const Units& need : scheduler_.needs(queue_[askers_[index]]).all())
        if (wanted.size() < most_named)
          wanted.insert(need.resource);
    std::string text = counted(askers_.size(), "request in " + path() + " is", "requests in " + path() + " are") +
                       " never granted" + nothing_scheduled() + lines_of(askers_);
    for (const std::int64_t resource : wanted)
      text += "\n  " + scheduler_.resource_name(resource) + " has a capacity of " +
              std::to_string(resources_["capacity"][resource]) + ", with " +
              std::to_string(resources_["busy"][resource]) + " busy";
    return text + lines_of(other_holders_of(wanted));
  }

  /// Of the oldest request that has waited for longer than any that was granted at one of its resources.
  std::string overdue() const {
    std::set<std::int64_t> seen;
    for (const std::int64_t process : askers_) {
      if (!seen.insert(queue_[process]).second)
        continue;
      const std::int64_t resource = quickest_resource(queue_[process]);
      const Time waited = end_ - since_[process];
      if (waited > longest_wait(resource))
        return "`" + scheduler_.resource_name(resource) + ".wait` of " + path() +
               " counts only granted requests, of which none waited more than " +
               seconds_text(scheduler_, longest_wait(resource)) + ", but one that is pending at the end has waited " +
               seconds_text(scheduler_, waited) + lines_of({process});
    }
    return "";
  }

private:
  std::string path() const { return simulation_.path(scheduler_.component); }
  Time longest_wait(std::int64_t resource) const { return resources_["longest_wait"][resource]; }
  std::string nothing_scheduled() const {
    return ", and nothing is scheduled after " + seconds_text(scheduler_, simulation_.now());
  }

  /// The one whose longest wait is least. Of alternatives only the slowest counts, since some may never be chosen.
  std::int64_t quickest_resource(std::int64_t queue) const {
    Needs needs = scheduler_.needs(queue);
    const auto wait = [&](const Units& need) { return longest_wait(need.resource); };
    if (!needs.alternatives.empty())
      needs.required.push_back(std::ranges::max(needs.alternatives, {}, wait));
    return std::ranges::min(needs.required, {}, wait).resource;
  }

  /// Without those that are named for their requests.
  std::vector<std::int64_t> other_holders_of(const std::set<std::int64_t>& wanted) const {
    const std::span named = std::span(askers_).first(std::min(askers_.size(), most_named));
    const Table::Column holding = scheduler_.processes["holding"];
    std::vector<std::int64_t> holders;
    for (std::int64_t process = 0; process < scheduler_.processes.size(); ++process)
      if (holding[process] >= 0 && std::ranges::find(named, process) == named.end() &&
          std::ranges::any_of(scheduler_.holdings(process),
                              [&](const Units& held) { return wanted.contains(held.resource); }))
        holders.push_back(process);
    return holders;
  }

  std::string lines_of(const std::vector<std::int64_t>& processes) const {
    std::string text;
    for (std::size_t index = 0; index < processes.size() && index < most_named; ++index) {
      const std::int64_t process = processes[index];
      const std::vector<Units> held = scheduler_.holdings(process);
      text += "\n  " + place_of(*scheduler_.point(process).site) + ": " + process_text(scheduler_, process) +
              (held.empty() ? "" : " holds " + units_text(scheduler_, held) + " and") +
              (scheduler_.activity(process) == Activity::Asking
                   ? " wants " + request_text(scheduler_, process)
                   : " is in a `" + suspension_text(scheduler_, process) + "`");
    }
    if (processes.size() > most_named)
      text += "\n  and " + std::to_string(processes.size() - most_named) + " more";
    return text;
  }

  const Simulation& simulation_;
  SchedulerView scheduler_;
  Time end_;
  Table::Column since_, queue_;
  Table resources_;
  std::vector<std::int64_t> askers_; ///< the oldest request first
};

} // namespace

RequestWarnings warn_of_pending_requests(const Simulation& simulation, ProcessInspector::RunEnd end) {
  using enum RequestWarnings::Kind;
  RequestWarnings warnings;
  const Part* part = simulation.network().part;
  for (const Component* component : simulation.components()) {
    const ModelInfo& model = simulation.model_of(*component);
    if (std::ranges::none_of(model.statistics, &StatisticInfo::is_resource))
      continue;
    const auto note = [&](RequestWarnings::Kind kind, const std::string& text) {
      if (!text.empty() && warnings.of_kinds[kind].components++ == 0)
        warnings.of_kinds[kind] = {
            .text = text, .position = part ? part->position_of(*component) : "", .components = 1};
      return !text.empty();
    };
    const PendingRequests requests(simulation, *component, end.time);
    if (requests.exist() && !note(Deadlock, requests.deadlock(end.is_final)) && end.is_final)
      note(NeverGranted, requests.never_granted());
    if (end.is_measured)
      note(Overdue, requests.overdue());
  }
  return warnings;
}

} // namespace devs
