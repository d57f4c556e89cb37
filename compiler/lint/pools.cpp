#include "lint/pools.h"

#include "explore/run.h"
#include "explore/samples.h"

#include <algorithm>

namespace devsc::lint {
namespace {

using evaluate::Message;

constexpr int most_units = 64;
/// How many internal transitions a job is given to come out.
constexpr int longest_passage = 8;

/// Counts the jobs that a component sends on one output, for what it is sent.
class PoolTest {
public:
  /// A component that makes its own jobs is offered none.
  PoolTest(evaluate::Machine& machine, const explore::Instance& instance, std::optional<Message> job, Message release,
           std::uint32_t output)
      : machine_(machine), instance_(instance), job_(std::move(job)), release_(std::move(release)), output_(output) {}

  bool passes() {
    try {
      return refuses_spare_releases() || rations_jobs();
    } catch (const evaluate::Abort&) {
      return false;
    }
  }

private:
  void restart() {
    state_ = explore::begin(machine_, machine_.program().models[instance_.model], {instance_.arguments});
  }

  int take(const evaluate::Step& step) {
    state_ = explore::follow(machine_, state_, {step, lucks_.next()});
    return static_cast<int>(std::ranges::count(machine_.surroundings().sent, output_, &Message::port));
  }

  /// Gives the number of jobs that have come out by the time that it rests, or that `enough` have.
  int send(const std::optional<Message>& message, int enough = INT32_MAX) {
    int jobs = message ? take({state_.now, state_.due() == state_.now, {*message}}) : 0;
    for (int i = 0; i < longest_passage && jobs < enough && state_.due() != devs::infinity; ++i)
      jobs += take({state_.due(), true});
    return jobs;
  }

  bool refuses_release() {
    try {
      send(release_, 0);
      return false;
    } catch (const evaluate::Abort& abort) {
      return std::holds_alternative<evaluate::Fault>(abort.why);
    }
  }

  bool refuses_spare_releases() {
    restart();
    return refuses_release() && send(job_, 1) == 1 && !refuses_release() && refuses_release();
  }

  bool rations_jobs() {
    restart();
    int units = 0;
    while (units < most_units && send(job_, 1) > 0)
      ++units;
    if (units == 0 || units == most_units)
      return false;
    int jobs = send(release_);
    for (int more = 0; more < 2; ++more)
      jobs += send(job_);
    return jobs == 1;
  }

  evaluate::Machine& machine_;
  const explore::Instance& instance_;
  std::optional<Message> job_;
  Message release_;
  std::uint32_t output_;
  devs::Stream lucks_{0};
  evaluate::TotalState state_;
};

/// The component's members, if its inputs need them for their ranges.
evaluate::Value::Items port_bounds(const ir::Program& program, const explore::Instance& instance) {
  const ir::Model& model = program.models[instance.model];
  if (std::ranges::none_of(model.inputs, [](const ir::Port& port) { return port.widened.has_value(); }))
    return {};
  evaluate::Machine machine(program, explore::run_limits);
  try {
    return explore::begin(machine, model, {instance.arguments}).members;
  } catch (const evaluate::Abort&) {
    return {};
  }
}

} // namespace

bool is_pool(const ir::Program& program, const explore::Instance& instance, std::uint32_t release) {
  const ir::Model& model = program.models[instance.model];
  const evaluate::Value::Items bounds = port_bounds(program, instance);
  const auto message_on = [&](std::uint32_t port) -> std::optional<Message> {
    const evaluate::Value::Items values = explore::samples(program, model.inputs[port].type, bounds);
    return values.empty() ? std::nullopt : std::optional(Message{port, 0, values.front()});
  };
  std::vector<std::optional<Message>> jobs;
  for (std::uint32_t port = 0; port < model.inputs.size(); ++port)
    if (port != release && model.inputs[port].type != ir::signal_type)
      jobs.push_back(message_on(port));
  if (jobs.empty() && model.inputs[release].type == ir::signal_type)
    jobs.emplace_back();
  const std::optional<Message> given_back = message_on(release);
  evaluate::Machine machine(program, explore::run_limits);
  for (std::uint32_t output = 0; given_back && output < model.outputs.size(); ++output)
    for (const std::optional<Message>& job : jobs)
      if (model.outputs[output].type != ir::signal_type &&
          PoolTest(machine, instance, job, *given_back, output).passes())
        return true;
  return false;
}

} // namespace devsc::lint
