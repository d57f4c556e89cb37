#include "kernel/engine.h"

#include "devs/limits.h"
#include "kernel/builder.h"
#include "kernel/cursors.h"
#include "kernel/first_fault.h"
#include "kernel/violation.h"
#include "random/stream.h"
#include "text/format.h"

#include <cstring>
#include <new>
#include <utility>

namespace devs {
namespace {

constexpr std::size_t many_components = 256;

class ZeroTimeLoop : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

std::vector<std::uint64_t> words_for(std::size_t bytes) {
  return std::vector<std::uint64_t>((bytes / sizeof(std::uint64_t)) + 1);
}

} // namespace

Simulation::Engine::Engine(const ProgramInfo& program, Settings settings)
    : network(program), reporter(settings.listeners), settings_(std::move(settings)),
      top_is_classic_(program.models[0].is_classic),
      orders_outputs_(program.bag_order_matters || program.prints || reporter.wants_messages()),
      observes_transitions_(program.prints || reporter.wants_transitions() || reporter.wants_samples()),
      constants_(words_for(program.constants_size)) {
  context.records = network.records.data();
  context.constants = reinterpret_cast<std::byte*>(constants_.data());
  context.intercepts = reporter.wants_messages();
  context.sampling = reporter.wants_samples();
  context.pool = &pool;
  context.program = &program;
  context.network = &network;
  context.reporter = &reporter;
}

void Simulation::Engine::build(std::span<const void* const> arguments) {
  const ProgramInfo& program = network.program;
  program.make_constants(&context);
  std::vector<std::uint64_t> values = words_for(program.arguments_size);
  for (std::size_t index = 0; index < program.parameters.size; ++index) {
    const ParameterInfo& parameter = program.parameters[index];
    if (index < arguments.size() && arguments[index])
      clone(pool, *parameter.type, arguments[index], field_of(values.data(), parameter.offset));
    else if (parameter.write_default)
      parameter.write_default(&context, values.data());
    else
      throw Violation(nullptr, std::string("the parameter `") + parameter.name + "` has no value");
  }
  {
    Builder builder(network, derive_key(settings_.seed, settings_.replication));
    context.builder = &builder;
    program.build(&context, values.data());
    context.builder = nullptr;
    context.current = nullptr;
    builder.finish(program.needs_route_details || reporter.wants_messages());
    first_elapsed_ = std::move(builder.first_elapsed);
  }
  context.routes = network.routes.data();
  context.details = network.details.data();
  context.environments = network.environments.data();

  const std::uint64_t atomics = network.component_count;
  max_steps_ = settings_.max_steps.value_or(1'000'000 + (100 * atomics));
  suspicious_steps_ = max_steps_ - std::min((max_steps_ + 1) / 2, (4 * atomics) + 1000);
  agenda_.emplace(context);
  agenda_->rebuild(0);
  has_lone_steps_ = program.run_lone_steps && suspicious_steps_ != 0;
  // A trace and `print` show the order of every component's work as it is done.
  if (settings_.threads > 1 && !program.prints && !reporter.wants_messages())
    wide_.emplace(context, settings_.threads);
}

Time Simulation::Engine::first_elapsed(const Component& component) const {
  const auto found = first_elapsed_.find(component.id);
  return found == first_elapsed_.end() ? 0 : found->second;
}

const Counts& Simulation::Engine::counts() {
  counts_.confluent = context.confluent;
  counts_.internal = imminent_total_ - std::min(imminent_total_, context.confluent);
  counts_.external = active_total_ - imminent_total_;
  return counts_;
}

template <Path P>
[[gnu::always_inline]] inline void Simulation::Engine::advance(Time time) {
  context.now = time;
  steps_in_instant_ = 0;
  agenda_->advance<P>(time);
}

template <Path P>
[[gnu::always_inline]] inline std::span<Component*> Simulation::Engine::send_outputs(bool with_imminent) {
  const std::span<Component*> imminent = agenda_->begin_step<P>(context, with_imminent);
  if (P == Path::General)
    instant_is_open_ = true;
  if (++steps_in_instant_ > suspicious_steps_) [[unlikely]]
    watch_for_loop(imminent);
  if (imminent.size() > 1 && orders_outputs_)
    sorter_.sort(imminent);
  if (imminent.size() > 1 && wide_ && wide_->spreads_outputs())
    wide_->outputs(imminent);
  else if (P != Path::Tiny && are_scattered(imminent))
    agenda_->lookahead()->run_outputs(context, imminent);
  else
    run_outputs(context, imminent);
  return imminent;
}

/// Those that wait in the queue are. In later steps of an instant the processor does as well by itself, unless it has
/// to follow pointers to collections.
bool Simulation::Engine::are_scattered(std::span<Component*> components) {
  const Lookahead* lookahead = agenda_->lookahead();
  return components.size() > many_components && lookahead && (steps_in_instant_ == 1 || lookahead->any_blocks());
}

void Simulation::Engine::deliver(const Message& input) {
  const PortInfo& port = network.program.models[0].inputs[input.port];
  const std::uint32_t routes = network.input_routes[input.port][input.index];
  input_words_.resize((port.type->size / sizeof(std::uint64_t)) + 1);
  clone(pool, *port.type, input.value, input_words_.data());
  context.current = nullptr;
  context.instance = 0;
  if (context.intercepts)
    reporter.routed(context, routes, input.value);
  port.send(&context, routes, input_words_.data());
  release(pool, *port.type, input_words_.data());
}

template <Path P>
[[gnu::always_inline]] inline void Simulation::Engine::take_transitions(std::span<Component*> imminent) {
  // Inboxes count in 32 bits.
  if (context.messages - std::exchange(counts_.messages, context.messages) > limits::messages_in_a_step) [[unlikely]]
    throw LimitReached("one step has more than " + std::to_string(limits::messages_in_a_step) + " messages");
  if (reporter.holds_outputs())
    reporter.flush_outputs(pool);

  const std::span<Component*> active(imminent.data(), context.active_end);
  if (P == Path::General && observes_transitions_)
    take_observed_transitions(active);
  else if (wide_) [[unlikely]]
    wide_->transitions(active);
  else if (P != Path::Tiny && are_scattered(active))
    agenda_->lookahead()->run_transitions(context, active);
  else
    run_transitions(context, active);
  agenda_->end_step<P>(context);
  ++counts_.steps;
  imminent_total_ += imminent.size();
  active_total_ += active.size();
}

void Simulation::Engine::take_observed_transitions(std::span<Component*> active) {
  sorter_.sort(active);
  reporter.expect_transitions(active);
  try {
    if (wide_)
      wide_->transitions(active);
    else
      run_transitions(context, active);
  } catch (...) {
    Component* const failed = context.current;
    reporter.transitioned({active.begin(), std::ranges::find(active, failed)});
    context.current = failed;
    throw;
  }
  reporter.flush_samples();
  reporter.transitioned(active);
}

/// Gives the number of steps taken.
template <Path P>
std::uint64_t Simulation::Engine::take_lone_steps(Time until, std::uint64_t budget) {
  LoneSteps run{.queue = agenda_->queue(),
                .lookahead = agenda_->lookahead(),
                .active = agenda_->begin_step<P>(context, true).data(),
                .until = until,
                .budget = budget,
                .steps_in_instant = steps_in_instant_,
                .most_in_instant = suspicious_steps_,
                .most_messages = wide_ ? few_messages : limits::messages_in_a_step};
  std::ranges::copy(agenda_->tiny_components(), run.components.begin());
  const auto count = [&](bool last_is_unfinished) {
    const std::uint64_t begun = budget - run.budget, finished = begun - (last_is_unfinished && begun != 0 ? 1 : 0);
    counts_.steps += finished;
    counts_.messages = context.messages - run.unfinished_messages;
    imminent_total_ += finished;
    active_total_ += run.transitions;
  };
  try {
    network.program.run_lone_steps(&context, &run);
  } catch (const std::bad_alloc&) {
    count(true);
    throw;
  } catch (...) {
    count(true);
    // A direct step lists nothing until a transition fails. Its λ may have skipped a coupling that fails sooner.
    if (const std::array sender{context.current}; context.active_end == run.active)
      run_outputs(context, sender);
    throw_first_transition_fault(context, {run.active, context.active_end});
  }
  count(run.is_unfinished);
  steps_in_instant_ = run.steps_in_instant;
  if (run.is_unfinished)
    take_transitions<P>({run.active, 1});
  else
    agenda_->end_step<P>(context);
  has_lone_steps_ = !run.is_declined;
  return budget - run.budget;
}

Simulation::Status Simulation::Engine::run(Time until, InputSource* inputs, std::uint64_t budget) {
  if (context.now > until && !context.stop)
    return Status::Finished;
  until = std::min(until, infinity - 1);
  if (inputs && inputs->next_time() == infinity)
    inputs = nullptr;
  if (inputs || agenda_->selects() || reporter.wants_messages() || !network.invariants.empty() || observes_transitions_)
    return run_on<Path::General>(until, inputs, budget);
  return agenda_->is_tiny() ? run_on<Path::Tiny>(until, inputs, budget) : run_on<Path::Queued>(until, inputs, budget);
}

template <Path P>
[[gnu::noinline]] Simulation::Status Simulation::Engine::run_on(Time until, InputSource* inputs, std::uint64_t budget) {
  constexpr bool is_general = P == Path::General;
  Time input_time = is_general && inputs ? inputs->next_time() : infinity;
  const auto has_input = [&] { return is_general && input_time == context.now; };

  for (;; --budget) {
    if (!is_general && has_lone_steps_ && !agenda_->any_due<P>() && !context.stop)
      budget -= take_lone_steps<P>(until, budget);
    const bool instant_is_over = !agenda_->any_due<P>() && !has_input();
    if (is_general && instant_is_over && instant_is_open_)
      end_instant();
    if (context.stop || budget == 0) [[unlikely]]
      return context.stop ? Status::Stopped : Status::Paused;
    if (instant_is_over) {
      const Time time = std::min(agenda_->next_due<P>(std::min(input_time, until)), input_time);
      if (time > until)
        return Status::Finished;
      advance<P>(time);
    }

    const std::span<Component*> imminent = send_outputs<P>(true);
    const bool takes_one_input = has_input() && top_is_classic_ && imminent.empty();
    if (takes_one_input)
      deliver(inputs->take());
    for (; has_input() && !top_is_classic_; input_time = inputs->next_time())
      deliver(inputs->take());
    take_transitions<P>(imminent);
    if (takes_one_input)
      input_time = inputs->next_time();
  }
}

void Simulation::Engine::step_at(Time time, std::span<const Message> inputs) {
  if (time != context.now) {
    agenda_->next_due(time);
    advance(time);
  }
  const std::span<Component*> imminent = send_outputs(!top_is_classic_ || inputs.empty());
  for (const Message& input : inputs)
    deliver(input);
  take_transitions(imminent);
}

void Simulation::Engine::end_instant() {
  instant_is_open_ = false;
  context.current = nullptr;
  for (const CoupledInvariant& invariant : network.invariants) {
    context.instance = invariant.instance;
    network.read_by_invariant.clear();
    invariant.check(&context, context.environments + invariant.environment);
  }
  network.read_by_invariant.clear();
}

void Simulation::Engine::watch_for_loop(std::span<Component* const> imminent) {
  if (steps_in_instant_ == suspicious_steps_ + 1)
    loop_members_.clear();
  for (const Component* component : imminent)
    loop_members_.insert(component->id);
  if (steps_in_instant_ <= max_steps_)
    return;

  constexpr std::size_t most_named = 20;
  std::string rule = "a zero-time loop: more than " + std::to_string(max_steps_) + " steps in one instant";
  std::size_t named = 0;
  for (auto member = loop_members_.begin(); member != loop_members_.end() && named < most_named; ++member)
    rule += (named++ == 0 ? ", taken by " : ", ") + network.path(network.component(*member));
  if (named < loop_members_.size())
    rule += " and " + std::to_string(loop_members_.size() - named) + " more";
  context.current = named == 0 ? nullptr : &network.component(*loop_members_.begin());
  context.instance = 0;
  throw ZeroTimeLoop(rule + " (if the instant really needs so many, raise --max-steps)");
}

void Simulation::Engine::resume_at(Time time, std::uint64_t steps_taken) {
  if (fault) {
    network.for_each_component([&](Component& component) {
      for (const Extent& inbox : network.program.models[component.model].inboxes)
        std::memset(&slot_of<std::byte>(component, inbox.offset), 0, inbox.size);
    });
    reporter.discard(pool);
    fault.reset();
  }
  context.now = time;
  context.stop = false;
  context.call_depth = 0;

  steps_in_instant_ = steps_taken;
  instant_is_open_ = true;
  agenda_->rebuild(time);
}

std::string Simulation::Engine::describe_state(const Component& component) const {
  std::string text;
  try {
    append_fields(text, network.program.models[component.model].fields, &component, network.program.ticks_per_second);
  } catch (const LimitReached&) { // NOLINT(bugprone-empty-catch): only the start of the text is shown
  }
  constexpr std::size_t longest = 2000;
  if (text.size() <= longest)
    return text;
  text.resize(text.find_last_of(" ,{[\"", longest) + 1);
  return text + "... (cut)";
}

void Simulation::Engine::record_fault() {
  Fault found{.time = context.now};
  try {
    throw;
  } catch (const Violation& violation) {
    found.site = violation.site();
    found.rule = violation.what();
  } catch (const ZeroTimeLoop& loop) {
    found.kind = Fault::Kind::ZeroTimeLoop;
    found.rule = loop.what();
  } catch (const LimitReached& limit) {
    found.kind = Fault::Kind::Limit;
    found.rule = limit.what();
  } catch (const std::bad_alloc&) {
    found.kind = Fault::Kind::Limit;
    found.rule = "out of memory";
  }
  found.path = context.current ? network.path(*context.current) : network.instance_path(context.instance);
  if (context.current && found.kind != Fault::Kind::Limit)
    found.state = describe_state(*context.current);
  std::set<const Component*> shown;
  for (const Component* component : std::exchange(network.read_by_invariant, {}))
    if (shown.insert(component).second)
      found.state += (found.state.empty() ? "" : ", ") + network.path(*component) + " " + describe_state(*component);
  fault = std::move(found);
}

} // namespace devs
