#include "kernel/engine.h"

#include "devs/cursors.h"
#include "devs/limits.h"
#include "kernel/first_fault.h"
#include "kernel/process_inspector.h"
#include "kernel/violation.h"
#include "random/stream.h"
#include "text/format.h"

#include <cstring>
#include <new>
#include <utility>

namespace devs {
namespace {

constexpr std::uint64_t default_max_steps = 1'000'000;

constexpr std::size_t many_components = 256;

std::vector<std::uint64_t> words_for(std::size_t bytes) {
  return std::vector<std::uint64_t>((bytes / sizeof(std::uint64_t)) + 1);
}

} // namespace

Simulation::Engine::Engine(const ProgramInfo& program, Settings settings)
    : network(program), reporter(settings.listeners), settings_(std::move(settings)),
      top_is_classic_(program.models[0].is_classic),
      orders_outputs_(program.bag_order_matters || program.prints || program.make_population ||
                      reporter.wants_messages()),
      observes_transitions_(program.prints || reporter.wants_transitions()),
      pulse_(settings_.pulse ? *settings_.pulse : still_pulse_), constants_(words_for(program.constants_size)) {
  context.records = network.records.data();
  context.constants = reinterpret_cast<std::byte*>(constants_.data());
  context.intercepts = reporter.wants_messages();
  context.traces_processes = reporter.wants_processes();
  context.pool = &pool;
  context.program = &program;
  context.epoch = settings_.epoch;
  context.draws = settings_.draws;
  context.oracle = settings_.oracle;
  context.network = &network;
  context.reporter = &reporter;
  context.most_turns = static_cast<std::int64_t>(
      std::min<std::uint64_t>(settings_.max_steps.value_or(default_max_steps), INT64_MAX / 2));
  network.part = context.part = settings_.part;
  context.survey = settings_.survey;
  if (context.part) {
    context.part->context = &context;
    context.part->steps_in_instant = &steps_in_instant_;
  }
  if (settings_.warmup)
    context.meter_store = &meters.emplace(context, *settings_.warmup);
}

void Simulation::Engine::build_network(std::span<const void* const> arguments) {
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
  context.builder = &builder_.emplace(network, derive_key(settings_.seed, settings_.replication),
                                      program.needs_route_details || reporter.wants_messages());
  population_.reset(context.population = program.make_population ? program.make_population(&context) : nullptr);
  program.build(&context, values.data());
  context.current = nullptr;
  builder_->finish();
  if (!builder_->invariants.empty() || !builder_->watches.empty() || (population_ && program.has_observers)) {
    context.observers = &observers_.emplace();
    observers_->make_room(network.id_count(), 0);
    for (std::vector<Observer>* list : {&builder_->invariants, &builder_->watches})
      for (const Observer& observer : std::exchange(*list, {}))
        observers_->add(observer);
  }
  post_.reset(context.post = program.make_post ? program.make_post(&context) : nullptr);
  context.phase = Phase::FirstMembers;
}

/// False if they are where they were.
bool Simulation::Engine::point_at_routes() {
  const auto point = [](auto& pointer, const auto& table) {
    return std::exchange(pointer, table.data()) != table.data();
  };
  return std::ranges::max({point(context.routes, network.routes), point(context.details, network.details),
                           point(context.environments, network.environments)});
}

void Simulation::Engine::make_agenda() {
  agenda_.emplace(context, network.component_count > tiny_network &&
                               takes(StepMethod::Prefetched, PrefetchPipeline::is_worthwhile(network)));
  agenda_->rebuild(context.now);
  direct_.queue = agenda_->queue();
  direct_.pipeline = agenda_->pipeline();
  std::ranges::copy(agenda_->tiny_components(), direct_.components.begin());
}

void Simulation::Engine::build(std::span<const void* const> arguments) {
  build_network(arguments);
  if (population_)
    population_->make_first_members();
  get_ready();
}

void Simulation::Engine::restore(std::span<const void* const> arguments, const Restorer& restorer) {
  reporter.is_muted = true;
  context.traces_processes = false;
  build_network(arguments);
  Progress saved;
  if (population_)
    population_->make_members_again([&] { saved = restorer(context); });
  else
    saved = restorer(context);
  builder_->first_elapsed.clear();
  context.now = saved.now;
  context.stop = saved.is_stopped;
  context.passed_last_tick = saved.passed_last_tick;
  steps_in_instant_ = saved.steps_in_instant;
  if (post_)
    post_->posted_now() = saved.letters_in_instant;
  settings_.max_steps = settings_.max_steps.value_or(saved.most_steps);
  get_ready();
  if (saved.is_observed) { // only so that the observers learn what they read
    const std::span<Meter> watches = meters ? meters->of_instances() : std::span<Meter>();
    std::vector<Meter> as_saved(watches.begin(), watches.end());
    end_instant();
    std::ranges::move(as_saved, watches.begin());
  }
  context.traces_processes = reporter.wants_processes();
  reporter.is_muted = false;
}

Simulation::Progress Simulation::Engine::progress() const {
  return {.now = context.now,
          .steps_in_instant = steps_in_instant_,
          .letters_in_instant = post_ ? post_->posted_now() : 0,
          .most_steps = max_steps_,
          .is_observed = !observers_ || !observers_->any_in_doubt(),
          .is_stopped = context.stop,
          .passed_last_tick = context.passed_last_tick};
}

/// Once the network has all its first components.
void Simulation::Engine::get_ready() {
  const ProgramInfo& program = network.program;
  if (!population_) {
    first_elapsed_ = std::move(builder_->first_elapsed);
    context.builder = nullptr;
    builder_.reset();
  }
  point_at_routes();
  // A trace and `print` show the order of every component's work as it is done.
  const bool shows_order = program.prints || reporter.wants_messages();
  if (settings_.threads > 1 && !shows_order && takes(StepMethod::Threaded, true))
    wide_.emplace(context, settings_.threads, settings_.forced_method.has_value());
  has_direct_steps_ = !shows_order && !observes_transitions_ && takes(StepMethod::Direct, true);
  direct_ = {.observers = context.observers,
             .pulse = &pulse_,
             .most_messages = wide_ ? few_messages : limits::messages_in_a_step};
  limit_steps(network.component_count);
  make_agenda();
}

void Simulation::Engine::limit_steps(std::uint64_t atomics) {
  max_steps_ = settings_.max_steps.value_or(default_max_steps + (100 * atomics));
  direct_.most_in_instant = suspicious_steps_ = max_steps_ - std::min((max_steps_ + 1) / 2, (4 * atomics) + 1000);
}

void Simulation::Engine::restructure() {
  context.phase = Phase::Births;
  population_->delete_members(*agenda_);
  const std::uint64_t record_moves = network.record_moves;
  const std::span<const std::uint32_t> made = population_->make_members();
  if (made.empty())
    return;
  if (point_at_routes() || network.record_moves != record_moves || !agenda_->has_room())
    return make_agenda();
  for (const std::uint32_t id : made)
    agenda_->enter(network.component(id), context.now);
}

void Simulation::Engine::sort(std::span<Component*> components) {
  if (population_)
    population_->sort(components);
  else
    sorter_.sort(components);
}

Time Simulation::Engine::next_time() {
  if (fault && population_) // the agenda may point at records that have moved
    return infinity;
  return agenda_->any_due() ? context.now : std::min(agenda_->next_due(infinity), next_arrival(infinity));
}

bool Simulation::Engine::takes(StepMethod method, bool is_worthwhile) const {
  return settings_.forced_method ? settings_.forced_method == method : is_worthwhile;
}

Time Simulation::Engine::first_elapsed(const Component& component) const {
  const auto& known = builder_ ? builder_->first_elapsed : first_elapsed_;
  const auto found = known.find(component.id);
  return found == known.end() ? 0 : found->second;
}

const Counts& Simulation::Engine::counts() {
  counts_.internal = imminent_total_ - counts_.confluent;
  counts_.external = active_total_ - imminent_total_;
  counts_.dropped = context.dropped;
  counts_.prefetched_phases = agenda_ && agenda_->pipeline() ? agenda_->pipeline()->phases() : 0;
  counts_.threaded_phases = wide_ ? wide_->spread_phases() : 0;
  return counts_;
}

[[gnu::always_inline]] inline void Simulation::Engine::advance(Time time, Time arrival) {
  if (context.has_coupled_feeds) [[unlikely]]
    meters->feed_coupled_watches(time);
  context.now = time;
  has_arrivals_ = arrival == time;
  steps_in_instant_ = 0;
  agenda_->advance(time);
}

[[gnu::always_inline]] inline std::span<Component*> Simulation::Engine::send_outputs(bool with_imminent) {
  const std::span<Component*> imminent = agenda_->begin_step(context, with_imminent);
  context.phase = Phase::Outputs;
  if (++steps_in_instant_ > suspicious_steps_) [[unlikely]]
    watch_for_loop(imminent);
  if (imminent.size() > 1 && orders_outputs_)
    sort(imminent);
  if (imminent.size() > 1 && wide_ && wide_->spreads_outputs())
    wide_->outputs(imminent);
  else if (are_scattered(imminent))
    agenda_->pipeline()->run_outputs(context, imminent);
  else
    run_outputs(context, imminent);
  if (std::exchange(has_arrivals_, false))
    post_->deliver();
  return imminent;
}

/// Those that wait in the queue are. In later steps of an instant the processor does as well by itself, unless it has
/// to follow pointers to collections.
bool Simulation::Engine::are_scattered(std::span<Component*> components) {
  const PrefetchPipeline* pipeline = agenda_->pipeline();
  return pipeline && takes(StepMethod::Prefetched,
                           components.size() > many_components && (steps_in_instant_ == 1 || pipeline->any_blocks()));
}

void Simulation::Engine::deliver(const Message& input) {
  const PortInfo& port = network.program.models[0].inputs[input.port];
  const std::uint32_t routes = network.input_routes[input.port][input.index];
  input_words_.resize((port.type->size / sizeof(std::uint64_t)) + 1);
  clone(pool, *port.type, input.value, input_words_.data());
  context.current = nullptr;
  context.instance = 0;
  context.phase = Phase::Inputs;
  if (context.intercepts)
    reporter.routed(context, routes, input.value);
  (context.part ? port.enter : port.send)(&context, routes, input_words_.data());
  release(pool, *port.type, input_words_.data());
}

[[gnu::always_inline]] inline void Simulation::Engine::take_transitions(std::span<Component*> imminent) {
  context.phase = Phase::Transitions;
  // Inboxes count in 32 bits.
  if (context.messages - std::exchange(counts_.messages, context.messages) > limits::messages_in_a_step) [[unlikely]]
    throw LimitReached("one step has more than " + std::to_string(limits::messages_in_a_step) + " messages");
  if (reporter.holds_outputs())
    reporter.flush_outputs(context);

  const std::span<Component*> active(imminent.data(), context.active_end);
  if (observes_transitions_)
    take_observed_transitions(active);
  else if (wide_) [[unlikely]]
    wide_->transitions(active);
  else if (are_scattered(active))
    agenda_->pipeline()->run_transitions(context, active);
  else
    run_transitions(context, active);
  if (observers_)
    for (const Component* component : active)
      observers_->doubt_readers_of(*component);
  agenda_->end_step(context);
  ++counts_.steps;
  counts_.confluent += std::exchange(context.confluent, 0);
  imminent_total_ += imminent.size();
  active_total_ += active.size();
  if (context.restructures) [[unlikely]]
    restructure();
}

void Simulation::Engine::take_observed_transitions(std::span<Component*> active) {
  sort(active);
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
  reporter.transitioned(active);
}

bool Simulation::Engine::may_step_directly() const {
  const Component* sender = agenda_->lone_sender();
  return sender && !has_arrivals_ && has_direct_steps_ && network.program.models[sender->model].has_direct_step &&
         steps_in_instant_ < suspicious_steps_ && !context.has_coupled_feeds;
}

/// False if the next step was tried too, and must be a general one.
bool Simulation::Engine::take_direct_steps(Time until, std::uint32_t beat, std::uint64_t& budget) {
  DirectSteps& run = direct_;
  agenda_->begin_direct_steps(context, run);
  run.until = std::min(until, next_arrival(until) - 1);
  run.beat = beat;
  run.budget = budget;
  run.steps_in_instant = steps_in_instant_;
  run.messages = 0;
  run.is_refused = false;
  context.phase = Phase::Transitions;
  const auto count = [&] {
    const std::uint64_t steps = std::exchange(budget, run.budget) - run.budget;
    counts_.steps += steps;
    counts_.direct_steps += steps;
    counts_.messages = context.messages += run.messages;
    imminent_total_ += steps;
    active_total_ += steps + run.messages;
    steps_in_instant_ = run.steps_in_instant;
  };
  try {
    network.program.run_direct_steps(&context, &run);
  } catch (const std::bad_alloc&) {
    count();
    throw;
  } catch (...) {
    count();
    if (!run.sender)
      throw;
    ++steps_in_instant_;
    throw_first_direct_fault(context, run, counts_.messages);
  }
  count();
  agenda_->end_direct_steps(context);
  return !run.is_refused;
}

[[gnu::always_inline]] inline void Simulation::Engine::take_general_step(InputSource* inputs, Time& input_time) {
  const std::span<Component*> imminent = send_outputs(true);
  const bool takes_one_input = input_time == context.now && top_is_classic_ && imminent.empty();
  if (takes_one_input)
    deliver(inputs->take());
  for (; input_time == context.now && !top_is_classic_; input_time = inputs->next_time())
    deliver(inputs->take());
  take_transitions(imminent);
  if (takes_one_input)
    input_time = inputs->next_time();
}

Simulation::Status Simulation::Engine::run(Time until, InputSource* inputs, std::uint64_t budget) {
  if (context.now > until && !context.stop)
    return Status::Finished;
  const std::uint32_t beat = pulse_.load(std::memory_order_relaxed);
  Time input_time = inputs ? inputs->next_time() : infinity;
  const bool ends_at_rest = until == infinity && start_counting_awake();
  until = std::min(until, infinity - 1);
  for (;;) {
    const bool instant_is_over = !agenda_->any_due() && input_time != context.now;
    if (instant_is_over)
      end_instant();
    if (context.stop) [[unlikely]]
      return Status::Stopped;
    if (budget == 0 || pulse_.load(std::memory_order_relaxed) != beat) [[unlikely]]
      return Status::Paused;
    if (instant_is_over) {
      const Time arrival = next_arrival(std::min(input_time, until));
      const Time incoming = std::min(input_time, arrival);
      if (ends_at_rest && context.awake == 0 && incoming == infinity)
        return Status::Finished;
      const Time time = std::min(agenda_->next_due(std::min(incoming, until)), incoming);
      if (time > until)
        return Status::Finished;
      advance(time, arrival);
    }
    if (input_time != context.now && may_step_directly() &&
        take_direct_steps(std::min(until, input_time - 1), beat, budget))
      continue;
    take_general_step(inputs, input_time);
    --budget;
  }
}

/// Generated code keeps the count from the first time that it is wanted. False if no model has `idle`.
bool Simulation::Engine::start_counting_awake() {
  if (network.program.may_idle && !std::exchange(context.counts_awake, true))
    network.for_each_component([&](Component& component) {
      if (const auto count = network.program.models[component.model].count_awake)
        count(&context, context.current = &component);
    });
  return context.counts_awake;
}

bool Simulation::Engine::is_at_rest() {
  return start_counting_awake() ? context.awake == 0 && next_arrival(infinity) == infinity : next_time() == infinity;
}

void Simulation::Engine::step_at(Time time, std::span<const Message> inputs) {
  if (time != context.now) {
    agenda_->next_due(time);
    advance(time, next_arrival(time));
  }
  const std::span<Component*> imminent = send_outputs(!top_is_classic_ || inputs.empty());
  for (const Message& input : inputs)
    deliver(input);
  take_transitions(imminent);
}

void Simulation::Engine::end_instant() {
  if (observers_ && observers_->any_in_doubt())
    observers_->evaluate(context);
}

void Simulation::Engine::watch_for_loop(std::span<Component* const> imminent) {
  if (steps_in_instant_ == suspicious_steps_ + 1)
    loop_ids_.clear();
  for (const Component* component : imminent)
    loop_ids_.insert(component->id);
  if (steps_in_instant_ <= max_steps_)
    return;

  std::vector<Component*> takers;
  for (const std::uint32_t id : loop_ids_)
    if (network.is_alive(id))
      takers.push_back(&network.component(id));
  sort(takers);
  Loop loop{.max_steps = max_steps_, .count = takers.size()};
  for (const Component* taker : std::span(takers).first(std::min(takers.size(), Loop::most_named)))
    loop.named.emplace_back(context.part ? context.part->position_of(*taker) : "", network.path(*taker));
  context.current = takers.empty() ? nullptr : takers.front();
  context.instance = 0;
  throw ZeroTimeLoop(std::move(loop));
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
  context.confluent = 0;

  steps_in_instant_ = steps_taken;
  context.counts_awake = false;
  if (observers_)
    observers_->doubt_all();
  agenda_->rebuild(time);
}

std::string Simulation::Engine::describe_state(const Component& component) const {
  std::string text;
  try {
    append_fields(text, network.program.models[component.model].fields, &component, network.program.ticks_per_second);
  } catch (const LimitReached&) { // NOLINT(bugprone-empty-catch): only the start of the text is shown
  }
  constexpr std::size_t longest = 2000;
  return cut_after(std::move(text), longest);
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
    found.loop = loop.loop;
  } catch (const LimitReached& limit) {
    found.kind = Fault::Kind::Limit;
    found.rule = limit.what();
  } catch (const std::bad_alloc&) {
    found.kind = Fault::Kind::Limit;
    found.rule = "out of memory";
  }
  if (context.part)
    found.stamp = context.part->stamp();
  found.path = context.current ? network.path(*context.current) : network.instance_path(context.instance);
  if (context.current && found.kind != Fault::Kind::Limit)
    found.state = describe_state(*context.current);
  if (const auto* inspector = context.current ? inspector_of(network.program.models[context.current->model]) : nullptr)
    found.processes = inspector->explain(network.program, *context.current, found.kind);
  std::set<const Component*> shown;
  const auto first_read = observers_ ? observers_->take_first_read() : std::span<const Component* const>();
  for (const Component* component : first_read) {
    if (!shown.insert(component).second)
      continue;
    found.state += (found.state.empty() ? "" : ", ") + network.path(*component) + " " + describe_state(*component);
    if (first_read.size() < Observers::most_first_read)
      found.read.push_back(network.path(*component));
  }
  fault = std::move(found);
}

} // namespace devs
