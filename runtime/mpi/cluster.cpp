// Rank 0 sends a run's number, in decimal, and gets back its result. An empty note dismisses a rank, and cuts its run
// short if it has one. `summons` calls it to a split run.

#include "mpi/cluster.h"

#include "base/bad_input.h"
#include "experiment/wire.h"
#include "main/load_plan.h"
#include "main/simulator.h"
#include "mpi/world.h"

namespace devs {
namespace {

constexpr std::string_view summons = "split";

class Coordinator {
public:
  explicit Coordinator(World& world) : world_(world) {}
  Coordinator(const Coordinator&) = delete;
  Coordinator& operator=(const Coordinator&) = delete;
  ~Coordinator() { dismiss_all(); }

  void hand_out(Dispatcher& dispatcher) {
    std::vector<unsigned> idle;
    for (unsigned rank = world_.size() - 1; rank > 0; --rank)
      idle.push_back(rank);
    std::vector<std::uint64_t> run_of(world_.size());
    while (idle.size() < world_.size() - 1 || dispatcher.has_runs_left()) {
      if (dispatcher.is_called_off())
        dismiss_all();
      for (std::optional<std::uint64_t> run; !idle.empty() && (run = dispatcher.try_take()); idle.pop_back()) {
        run_of[idle.back()] = *run;
        world_.send(idle.back(), std::to_string(*run));
      }
      if (const std::optional<World::Note> note = world_.poll()) {
        idle.push_back(note->sender);
        deliver(dispatcher, run_of[note->sender], note->bytes);
      }
    }
  }

private:
  /// The results that are under way must still be received after a failure, or their senders would wait for ever.
  static void deliver(Dispatcher& dispatcher, std::uint64_t run, std::string_view bytes) {
    try {
      dispatcher.deliver(run, decode_result(bytes));
    } catch (...) {
      dispatcher.abandon(std::current_exception());
    }
  }

  void dismiss_all() {
    for (; dismissed_ + 1 < world_.size(); ++dismissed_)
      world_.send(dismissed_ + 1, "");
  }

  World& world_;
  unsigned dismissed_ = 0;
};

int coordinate(World& world, const ProgramInfo& program, std::span<const char* const> arguments, Host host) {
  Coordinator coordinator(world);
  Venue venue{.trusts_terminal = false}; // mpirun gives each rank a terminal, whatever its own output is
  if (world.size() > 1) {
    venue.summon_ranks = [&]() -> Ranks& {
      for (unsigned rank = 1; rank < world.size(); ++rank)
        world.send(rank, summons);
      all_succeed(world, [] {}); // they load their plans
      return world;
    };
    venue.work = [&](Dispatcher& dispatcher, const Options& options) {
      if (reads_standard_input(options))
        throw BadInput("only rank 0 has standard input; name a file that every rank can read");
      dispatcher.work(1, world.size() - 1, [&] { coordinator.hand_out(dispatcher); });
    };
  }
  return run_simulator(program, arguments, host, venue);
}

void join_split_run(World& world, const ProgramInfo& program, std::span<const char* const> arguments, Host host) {
  Options options;
  std::shared_ptr<Plan> plan;
  if (all_succeed(world, [&] {
        options = parse_options(arguments.subspan(1), program.ticks_per_second);
        plan = load_plan(program, options, host.interrupt);
      }))
    program.splitter()->run({.plan = *plan,
                             .host = host,
                             .threads = plan->step_threads,
                             .ranks = world,
                             .format = segment_format(options)});
}

/// Reads the command line only when given a run, so that rank 0 alone reports what is wrong with it.
void serve(World& world, const ProgramInfo& program, std::span<const char* const> arguments, Host host) {
  std::unique_ptr<Plan> plan;
  while (true) {
    const std::optional<World::Note> note = world.poll();
    if (!note)
      continue;
    if (note->bytes.empty())
      return;
    if (note->bytes == summons) {
      join_split_run(world, program, arguments, host);
      continue;
    }
    try {
      if (!plan) {
        Options options = parse_options(arguments.subspan(1), program.ticks_per_second);
        plan = load_plan(program, options, host.interrupt);
      }
      const RunResult result = complete_run(*plan, std::stoull(note->bytes), host, [&] { return !world.has_note(); });
      world.send(0, encode_result(result));
    } catch (...) {
      world.send(0, encode_failure(std::current_exception(), world.rank()));
    }
  }
}

} // namespace

int run_rank(const ProgramInfo& program, std::span<const char* const> arguments, Host host) {
  World world;
  if (world.rank() == 0)
    return coordinate(world, program, arguments, host);
  serve(world, program, arguments, host);
  return 0;
}

} // namespace devs
