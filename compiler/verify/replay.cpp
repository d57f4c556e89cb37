#include "verify/replay.h"

#include "kernel/process_inspector.h"
#include "verify/join.h"
#include "verify/narrator.h"

#include <fmt/core.h>

namespace devsc::verify {
namespace {

/// Each ending is nothing if the simulator does not bear the witness out.
class Replay {
public:
  Replay(const Stage& stage, const Script& script, const Witness& witness)
      : stage_(stage), witness_(witness), steps_(script.steps.size()), end_(script.time_of(steps_)),
        narrator_(stage, script, witness),
        simulation_(stage.program, {.max_steps = std::max<std::uint64_t>(most_steps() + 1, 1'000'000),
                                    .listeners = {&narrator_},
                                    .draws = &narrator_}) {
    narrator_.attach(simulation_);
  }

  Counterexample run() {
    using enum Witness::Kind;
    if (simulation_.start(stage_.arguments))
      simulation_.run(end_, &narrator_, witness_.kind == EndlessWait ? steps_ : most_steps());
    std::optional<std::string> ending;
    if (witness_.kind == IllegalStep || witness_.kind == IllegalEnd)
      ending = tell_fault();
    else if (!simulation_.fault())
      ending = witness_.kind == ZeroTimeLoop                                ? tell_loop()
               : witness_.kind == Deadlock || witness_.kind == CircularWait ? tell_deadlock()
                                                                            : tell_wait();
    if (!ending)
      throw std::logic_error("the simulator does not confirm a counterexample:\n" + narrator_.segment());
    return {.segment = narrator_.segment(),
            .story = narrator_.story() + *ending,
            .is_endless = witness_.kind == ZeroTimeLoop ||
                          (simulation_.fault() && simulation_.fault()->kind == devs::Fault::Kind::ZeroTimeLoop)};
  }

private:
  std::uint64_t most_steps() const { return (3 * steps_) + 1000; }

  std::string loop_text(const char* verb, const char* plural_verb) const {
    return witness_.loop_steps == 1
               ? fmt::format("step {} {} for ever", steps_, verb)
               : fmt::format("steps {} to {} {} for ever", steps_ - witness_.loop_steps + 1, steps_, plural_verb);
  }

  std::optional<std::string> tell_fault() {
    const std::optional<devs::Fault>& fault = simulation_.fault();
    const bool fails_in_step = witness_.kind == Witness::Kind::IllegalStep && steps_ > 0;
    if (!fault || fault->kind == devs::Fault::Kind::Limit ||
        simulation_.counts().steps + (fails_in_step ? 1 : 0) != steps_)
      return std::nullopt;
    if (fails_in_step) // it may fail before it has anything to tell
      narrator_.begin_step();
    return devs::describe(*fault, stage_.program.ticks_per_second);
  }

  std::optional<std::string> tell_loop() const {
    if (simulation_.counts().steps != most_steps())
      return std::nullopt;
    return fmt::format("a zero-time loop at time {}: {}, taken by {}\n", narrator_.time_text(end_),
                       loop_text("repeats", "repeat"), join(narrator_.loop_members(), ", ", std::identity()));
  }

  std::optional<std::string> tell_deadlock() {
    const bool is_final = witness_.kind == Witness::Kind::Deadlock;
    std::string requests;
    if (const devs::ProcessInspector* inspector = devs::inspector_of(stage_.program)) {
      const devs::RequestWarnings warnings = inspector->warnings(simulation_, {end_, is_final, false});
      for (std::size_t kind = 0; kind < devs::RequestWarnings::KindCount; ++kind)
        if (const std::string text = warnings.text(kind); !text.empty())
          requests += text + "\n";
    }
    if (simulation_.counts().steps != steps_ || (is_final ? simulation_.next_time() != infinity : requests.empty()))
      return std::nullopt;
    return requests + fmt::format("deadlock at time {}: {}\n", narrator_.time_text(end_),
                                  is_final ? "nothing is scheduled, and no input changes a state or a schedule"
                                           : "nothing can end the wait of these processes");
  }

  std::optional<std::string> tell_wait() {
    const std::optional<Time> since = narrator_.waiting_since();
    if (!since || simulation_.counts().steps != steps_)
      return std::nullopt;
    const std::string wait = fmt::format("`{}` at time {} is not followed by `{}`", stage_.question->request_text,
                                         narrator_.time_text(*since), stage_.question->answer_text);
    if (witness_.kind == Witness::Kind::LateAnswer) {
      const Time deadline = add_bounds(*since, witness_.limit);
      return simulation_.next_time() <= deadline
                 ? std::nullopt
                 : std::optional(fmt::format("too late: {} by time {}\n", wait, narrator_.time_text(deadline)));
    }
    if (witness_.loop_steps == 0 && simulation_.next_time() != infinity)
      return std::nullopt;
    return fmt::format("an endless wait: {}, as {}\n", wait,
                       witness_.loop_steps == 0 ? "nothing is scheduled, and no more input need come"
                                                : loop_text("can repeat", "can repeat"));
  }

  const Stage& stage_;
  const Witness& witness_;
  std::uint64_t steps_;
  Time end_;
  Narrator narrator_;
  devs::Simulation simulation_;
};

} // namespace

Counterexample replay(const Stage& stage, const Script& script, const Witness& witness) {
  return Replay(stage, script, witness).run();
}

} // namespace devsc::verify
