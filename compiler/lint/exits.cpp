#include "explore/routes.h"
#include "explore/trials.h"
#include "lint/codes.h"
#include "lint/lints.h"
#include "lint/pools.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace devsc::lint {
namespace {

using evaluate::Message;
using evaluate::Value;
using explore::Route;
using explore::Terminal;
using explore::Visit;

constexpr std::int64_t most_route_visits = 100'000;

/// A component that may get jobs from a pool, and that has some exits which lead to the pool's `release`.
struct Holder {
  Terminal release;
  Terminal releasing_exit;  ///< one by which jobs themselves go that way
  std::set<Terminal> exits; ///< all that may lead there
};

class HolderFinder {
public:
  explicit HolderFinder(const NetworkSubject& subject)
      : subject_(subject), found_(find_routes(subject.program, subject.network, explore::Senders::All)) {
    for (const Route& route : found_.routes) {
      from_[route.from.instance].push_back(&route);
      into_[route.to.instance].push_back(&route);
    }
  }

  /// Those that may also have an exit which does not.
  std::vector<Holder> find() {
    for (std::uint32_t pool = 1; found_.is_complete && pool < into_.size() && visits_left_ > 0; ++pool) {
      std::set<std::uint32_t> ports;
      for (const Route* route : into_[pool])
        ports.insert(route->to.port);
      for (const std::uint32_t port : ports)
        add_holders({pool, false, port});
    }
    return std::move(holders_);
  }

private:
  ir::TypeId type_at(const Terminal& terminal) const {
    return port_at(subject_.program, subject_.network, terminal).type;
  }

  /// The components that the pool's jobs may come to.
  std::set<std::uint32_t> downstream_of(std::uint32_t pool) {
    std::set<std::uint32_t> reached{pool};
    for (std::vector<std::uint32_t> waiting{pool}; !waiting.empty();) {
      const std::uint32_t instance = waiting.back();
      waiting.pop_back();
      visits_left_ -= std::ssize(from_[instance]);
      for (const Route* route : from_[instance])
        if (type_at(route->to) != ir::signal_type && reached.insert(route->to.instance).second)
          waiting.push_back(route->to.instance);
    }
    return reached;
  }

  /// By component: the outputs from which a message may lead to the release, other than through the pool.
  std::map<std::uint32_t, std::set<Terminal>> exits_to(const Terminal& release, bool only_with_jobs) {
    std::map<std::uint32_t, std::set<Terminal>> exits;
    for (std::vector<std::uint32_t> waiting{release.instance}; !waiting.empty();) {
      const std::uint32_t instance = waiting.back();
      waiting.pop_back();
      visits_left_ -= std::ssize(into_[instance]);
      for (const Route* route : into_[instance]) {
        const bool leads_on = instance == release.instance ? route->to.port == release.port
                                                           : !only_with_jobs || type_at(route->to) != ir::signal_type;
        if (!leads_on || route->from.instance == release.instance || route->from.instance == 0)
          continue;
        if (!exits.contains(route->from.instance))
          waiting.push_back(route->from.instance);
        exits[route->from.instance].insert(route->from);
      }
    }
    return exits;
  }

  /// A component that releases by a message of another type, such as a bare `free`, may do so for all its exits.
  bool may_lose_jobs(const std::set<Terminal>& exits) const {
    const ir::TypeId job = type_at(*exits.begin());
    const auto carries_jobs = [&](ir::TypeId type) { return subject_.program.types.same_shape(type, job); };
    const ir::Model& model = subject_.program.models[subject_.network.instances[exits.begin()->instance].model];
    std::size_t ways_out = 0;
    for (const ir::Port& port : model.outputs)
      if (carries_jobs(port.type))
        ways_out += port.is_array ? exits.size() + 1 : 1;
    return job != ir::signal_type && ways_out > exits.size() &&
           std::ranges::all_of(exits, [&](const Terminal& exit) { return carries_jobs(type_at(exit)); });
  }

  void add_holders(const Terminal& release) {
    const auto with_jobs = exits_to(release, true);
    if (std::ranges::none_of(with_jobs, [&](const auto& entry) { return may_lose_jobs(entry.second); }))
      return;
    const std::set<std::uint32_t> downstream = downstream_of(release.instance);
    const std::size_t before = holders_.size();
    for (auto& [instance, exits] : exits_to(release, false))
      if (downstream.contains(instance) && with_jobs.contains(instance) && may_lose_jobs(exits))
        holders_.push_back({release, *with_jobs.at(instance).begin(), std::move(exits)});
    if (holders_.size() > before && !is_known_pool(release))
      holders_.resize(before);
  }

  /// The elements of an array are taken to be alike.
  bool is_known_pool(const Terminal& release) {
    const explore::Instance& instance = subject_.network.instances[release.instance];
    const auto [verdict, is_new] = pools_.try_emplace({instance.declaration, release.port});
    if (is_new)
      verdict->second = is_pool(subject_.program, instance, release.port);
    return verdict->second;
  }

  const NetworkSubject& subject_;
  explore::Routes found_;
  std::vector<std::vector<const Route*>> from_{subject_.network.instances.size()}, into_{from_.size()};
  std::int64_t visits_left_ = most_route_visits;
  std::map<std::pair<ir::ComponentId, std::uint32_t>, bool> pools_;
  std::vector<Holder> holders_;
};

/// Follows the jobs of one type through one run of the network.
class Ledger {
public:
  Ledger(const NetworkSubject& subject, const explore::Explorations& run, ir::TypeId job)
      : subject_(subject), types_(subject.program.types), run_(run), job_(job) {}

  /// Whether no job has left the component more often than it came. If not, some output carries copies or reports.
  bool passes_jobs_on(std::uint32_t instance) const {
    std::map<std::uint64_t, int> inside;
    for (const Visit* visit : visits_of(instance)) {
      for (const Message& message : visit->sent)
        if (const auto job = job_in(message, instance, true); job && --inside[*job] < 0)
          return false;
      for (const Message& message : visit->event.step.bag)
        if (const auto job = job_in(message, instance, false))
          ++inside[*job];
    }
    return true;
  }

  /// The exits that do not release, and by which a job from the pool has left the holder.
  std::set<Terminal> other_exits_taken(const Holder& holder) const {
    std::set<std::uint64_t> granted;
    for (const Visit* visit : visits_of(holder.release.instance))
      for (const Message& message : visit->sent)
        if (const auto job = job_in(message, holder.release.instance, true))
          granted.insert(*job);
    std::set<Terminal> taken;
    const std::uint32_t instance = holder.releasing_exit.instance;
    for (const Visit* visit : visits_of(instance)) {
      for (const Message& message : visit->sent) {
        const Terminal exit{instance, true, message.port, message.index};
        const auto job = job_in(message, instance, true);
        // A pool of another type, as when its jobs travel on in lots, cannot be matched with them.
        if (job && !holder.exits.contains(exit) && (granted.empty() || granted.contains(*job)))
          taken.insert(exit);
      }
    }
    return taken;
  }

private:
  std::vector<const Visit*> visits_of(std::uint32_t instance) const {
    std::vector<const Visit*> visits;
    if (const auto found = run_.find(subject_.network.instances[instance].model); found != run_.end())
      for (const Visit& visit : found->second.visits)
        if (visit.instance == instance)
          visits.push_back(&visit);
    return visits;
  }

  std::optional<std::uint64_t> job_in(const Message& message, std::uint32_t instance, bool is_output) const {
    const ir::TypeId type = port_at(subject_.program, subject_.network, {instance, is_output, message.port}).type;
    if (types_.same_shape(type, job_))
      return identity_of(message.value);
    // A job may come in wrapped, as with its priority.
    const std::vector<ir::Field>& fields = types_[type].fields;
    for (std::size_t i = 0; !is_output && i < fields.size(); ++i)
      if (types_.same_shape(fields[i].type, job_))
        return identity_of(message.value.items()[i]);
    return std::nullopt;
  }

  /// A job that has an `id` stays the same job while its other fields change.
  std::uint64_t identity_of(const Value& job) const {
    const std::vector<ir::Field>& fields = types_[job_].fields;
    const auto id = std::ranges::find(fields, "id", &ir::Field::name);
    return evaluate::fingerprint(id == fields.end() ? job : job.items()[id - fields.begin()]);
  }

  const NetworkSubject& subject_;
  const ir::Types& types_;
  const explore::Explorations& run_;
  ir::TypeId job_;
};

void report_lost_exit(const NetworkSubject& subject, const Holder& holder, const Terminal& exit) {
  // The warning stands in the user's file, even if the exit is inside a block of a library.
  const ir::Program& program = subject.program;
  const std::vector<explore::Instance>& instances = subject.network.instances;
  const auto span_of = [&](std::uint32_t instance) { return program.components[instances[instance].declaration].span; };
  std::uint32_t shown = exit.instance;
  while (instances[shown].parent != 0 && span_of(shown).file != program.models[instances[0].model].span.file)
    shown = instances[shown].parent;
  const std::string& port = port_at(program, subject.network, exit).name;
  if (!subject.reported.emplace(span_of(shown), port).second)
    return;
  const std::string release = fmt::format("{}.{}", instances[holder.release.instance].path,
                                          port_at(program, subject.network, holder.release).name);
  subject.diagnostics
      .warning(codes::lost_exit, span_of(shown),
               fmt::format("a job that leaves by `{}` never reaches `{}`, so what it holds is lost for good",
                           name_of(program, subject.network, exit), release))
      .with_note(fmt::format("a job that leaves by `{}` does, and a run of the network takes the other way",
                             name_of(program, subject.network, holder.releasing_exit)))
      .with_help(fmt::format("couple `{}` so that it leads there too", port));
}

} // namespace

void find_lost_exits(const NetworkSubject& subject) {
  const auto holders = HolderFinder(subject).find();
  if (holders.empty())
    return;
  // A crowded run brings out the rare exits. An ordinary one empties the queues, and so shows up copies.
  std::map<bool, explore::Explorations> runs;
  const auto ledger = [&](bool is_crowded, ir::TypeId job) {
    const auto [run, is_new] = runs.try_emplace(is_crowded);
    if (is_new)
      run->second = explore::try_once(subject.program, subject.network, is_crowded);
    return Ledger(subject, run->second, job);
  };
  for (const Holder& holder : holders) {
    const ir::TypeId job = port_at(subject.program, subject.network, holder.releasing_exit).type;
    const std::uint32_t instance = holder.releasing_exit.instance;
    const std::set<Terminal> lost = ledger(true, job).other_exits_taken(holder);
    if (!lost.empty() && ledger(true, job).passes_jobs_on(instance) && ledger(false, job).passes_jobs_on(instance))
      for (const Terminal& exit : lost)
        report_lost_exit(subject, holder, exit);
  }
}

} // namespace devsc::lint
