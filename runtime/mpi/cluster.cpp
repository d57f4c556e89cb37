// Rank 0 sends a run's number, in decimal, and gets back its result. An empty letter dismisses a rank, and cuts its run
// short if it has one.

#include "mpi/cluster.h"

#include "base/bad_input.h"
#include "main/load_plan.h"
#include "main/simulator.h"
#include "mpi/wire.h"
#include "mpi/world.h"

#include <algorithm>

namespace devs {
namespace {

class Coordinator {
public:
  explicit Coordinator(World& world) : world_(world) {}
  Coordinator(const Coordinator&) = delete;
  Coordinator& operator=(const Coordinator&) = delete;
  ~Coordinator() { dismiss_all(); }

  void hand_out(Dispatcher& dispatcher) {
    std::vector<int> idle;
    for (int rank = world_.size() - 1; rank > 0; --rank)
      idle.push_back(rank);
    std::vector<std::uint64_t> run_of(world_.size());
    while (std::ssize(idle) < world_.size() - 1 || dispatcher.has_runs_left()) {
      if (dispatcher.is_called_off())
        dismiss_all();
      for (std::optional<std::uint64_t> run; !idle.empty() && (run = dispatcher.try_take()); idle.pop_back()) {
        run_of[idle.back()] = *run;
        world_.send(idle.back(), std::to_string(*run));
      }
      if (const std::optional<World::Letter> letter = world_.poll()) {
        idle.push_back(letter->sender);
        deliver(dispatcher, run_of[letter->sender], letter->bytes);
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
  int dismissed_ = 0;
};

int coordinate(World& world, const ProgramInfo& program, std::span<const char* const> arguments, Host host) {
  Coordinator coordinator(world);
  Venue venue{.trusts_terminal = false}; // mpirun gives each rank a terminal, whatever its own output is
  if (world.size() > 1)
    venue.work = [&](Dispatcher& dispatcher, const Options& options) {
      const auto reads_input = [](const std::string& text) { return text.find("=@-") != std::string::npos; };
      if (options.input == "-" || options.scenarios == "-" || std::ranges::any_of(options.sets, reads_input))
        throw BadInput("only rank 0 has standard input; name a file that every rank can read");
      dispatcher.work(1, world.size() - 1, [&] { coordinator.hand_out(dispatcher); });
    };
  return run_simulator(program, arguments, host, venue);
}

/// Reads the command line only when given a run, so that rank 0 alone reports what is wrong with it.
void serve(World& world, const ProgramInfo& program, std::span<const char* const> arguments, Host host) {
  std::unique_ptr<Plan> plan;
  while (true) {
    const std::optional<World::Letter> letter = world.poll();
    if (!letter)
      continue;
    if (letter->bytes.empty())
      return;
    try {
      if (!plan) {
        Options options = parse_options(arguments.subspan(1), program.ticks_per_second);
        plan = load_plan(program, options, host.interrupt);
      }
      const RunResult result =
          complete_run(*plan, std::stoull(letter->bytes), host, [&] { return !world.has_letter(); });
      world.send(0, encode_result(result));
    } catch (const Interrupt::Raised&) {
      world.send(0, encode_result({.ending = RunResult::Ending::Interrupted}));
    } catch (const std::bad_alloc&) {
      world.send(0, encode_lack_of_memory());
    } catch (const std::exception& error) {
      world.send(0, encode_failure("rank " + std::to_string(world.rank()) + ": " + error.what()));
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
