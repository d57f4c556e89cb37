#include "kernel/wide_step.h"

#include "kernel/first_fault.h"
#include "kernel/network.h"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <utility>

namespace devs {
namespace {

/// Enough for the threads to even out components that differ in cost.
constexpr std::size_t parts_per_thread = 8;

template <class Work>
std::int64_t nanoseconds_of(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count();
}

} // namespace

bool WideStep::Cost::is_worth_threads(std::size_t count) const {
  // Below the first, moving a record between cores costs what its transition does. The second pays for the hand-over.
  constexpr double least_each = 100, least_in_all = 15'000;
  return count > 1 && nanoseconds_ >= least_each && nanoseconds_ * static_cast<double>(count) >= least_in_all;
}

bool WideStep::Cost::is_due_a_look(std::size_t count) {
  constexpr std::size_t components_between_looks = 512;
  return count > 1 && (since_look_ += count) >= components_between_looks;
}

void WideStep::Cost::learn(std::int64_t nanoseconds, std::size_t count) {
  const double each = static_cast<double>(nanoseconds) / static_cast<double>(count);
  // One slow look may be the operating system's doing, so the estimate rises by steps but falls at once.
  constexpr double fastest_rise = 4;
  nanoseconds_ = nanoseconds_ == 0 ? each : std::min(each, nanoseconds_ * fastest_rise);
  since_look_ = 0;
}

WideStep::WideStep(Context& context, unsigned threads, bool is_forced)
    : context_(context), is_forced_(is_forced),
      any_heavy_output_(std::ranges::any_of(context.program->models,
                                            [](const ModelInfo& model) { return model.run_output != nullptr; })),
      parts_(threads * parts_per_thread) {
  for (unsigned thread = 0; thread < threads; ++thread)
    workers_.push_back({.pool = context.pool->sibling()});
}

template <class Serial, class Parallel>
void WideStep::run_phase(Cost& cost, std::span<Component*> components, Serial serial, Parallel parallel) {
  if (is_forced_ ? components.size() > 1 : cost.is_worth_threads(components.size()))
    parallel(components);
  else if (cost.is_due_a_look(components.size()))
    cost.learn(nanoseconds_of([&] { serial(context_, components); }), components.size());
  else
    serial(context_, components);
}

void WideStep::outputs(std::span<Component*> imminent) {
  run_phase(output_cost_, imminent, run_outputs, [&](auto components) { parallel_outputs(components); });
}

void WideStep::transitions(std::span<Component*> active) {
  run_phase(transition_cost_, active, run_transitions, [&](auto components) { parallel_transitions(components); });
}

/// Runs `job(context, part)` for consecutive parts of the components, and gives the parts.
template <class Job>
std::span<WideStep::Part> WideStep::spread(Cost& cost, std::span<Component*> components, Job job) {
  ++spread_phases_;
  if (!crew_)
    crew_.emplace(workers_.size() - 1);
  const std::span parts(parts_.data(), std::min(parts_.size(), components.size()));
  const auto boundary = [&](std::size_t part) {
    return components.begin() + (components.size() * part / parts.size());
  };
  for (Worker& worker : workers_) {
    worker.context = context_;
    worker.context.pool = &worker.pool;
    worker.context.confluent = 0;
    worker.context.awake = 0;
    worker.context.stack_floor = nullptr;
  }
  // Blocks are often freed by another thread than took them, so the free ones are passed round.
  Pool* giver = context_.pool;
  for (Worker& worker : workers_)
    worker.pool.reclaim(*std::exchange(giver, &worker.pool));

  crew_->run(parts.size(), [&](unsigned worker, std::uint32_t number) {
    Part& part = parts[number];
    Context& context = workers_[worker].context;
    part.components = {boundary(number), boundary(number + 1)};
    part.fault = nullptr;
    context.call_depth = 0;
    try {
      part.nanoseconds = nanoseconds_of([&] { job(context, part); });
    } catch (...) {
      part.failed = context.current;
      part.fault = std::current_exception();
    }
  });

  for (Worker& worker : workers_) {
    context_.confluent += worker.context.confluent;
    context_.awake += worker.context.awake;
    context_.stop |= worker.context.stop;
    context_.passed_last_tick |= worker.context.passed_last_tick;
  }
  context_.pool->reclaim(*giver);
  std::int64_t nanoseconds = 0;
  for (const Part& part : parts)
    nanoseconds += part.nanoseconds;
  cost.learn(nanoseconds, components.size());
  return parts;
}

void WideStep::parallel_outputs(std::span<Component*> imminent) {
  const std::span<Part> parts = spread(output_cost_, imminent, [](Context& context, Part& part) {
    part.messages.clear(*context.pool);
    context.intercepts = true;
    context.deferred = &part.messages;
    for (Component* component : part.components) {
      context.current = component;
      if (const auto run_output = context.program->models[component->model].run_output)
        run_output(&context, component);
    }
  });
  // λ changes nothing, so after a fault it can simply run again on one thread.
  if (std::ranges::any_of(parts, [](const Part& part) { return part.fault != nullptr; })) {
    run_outputs(context_, imminent);
    return;
  }
  try {
    for (Part& part : parts)
      route(part);
  } catch (...) {
    throw_first_output_fault(context_, imminent);
  }
}

void WideStep::route(Part& part) {
  auto held = part.messages.held().begin();
  for (Component* const& component : part.components) {
    const ModelInfo& model = context_.program->models[component->model];
    if (!model.run_output)
      context_.program->run_outputs(&context_, &component, &component + 1);
    context_.current = component;
    // A deferred message has the start of its routes in place of an index.
    for (; held != part.messages.held().end() && held->sender == component; ++held)
      model.outputs[held->port].send(&context_, held->index, part.messages.message(*held).value);
  }
  part.messages.clear(*context_.pool);
}

void WideStep::parallel_transitions(std::span<Component*> active) {
  const std::span<Part> parts = spread(transition_cost_, active, [&](Context& context, Part& part) {
    const std::ptrdiff_t offset = part.components.data() - active.data();
    context.soon_end = context_.soon_end + offset;
    Timer* const later = context.later_end = context_.later_end ? context_.later_end + offset : nullptr;
    run_transitions(context, part.components);
    part.soon = {context_.soon_end + offset, context.soon_end};
    part.later = {later, context.later_end};
  });

  const Part* first_failed = nullptr;
  for (Part& part : parts) {
    if (part.fault) {
      if (!first_failed || context_.network->precedes(part.failed->id, first_failed->failed->id))
        first_failed = &part;
      continue;
    }
    std::memmove(context_.soon_end, part.soon.data(), part.soon.size_bytes());
    if (!part.later.empty())
      std::memmove(context_.later_end, part.later.data(), part.later.size_bytes());
    context_.soon_end += part.soon.size();
    context_.later_end += part.later.size();
  }
  if (first_failed) {
    context_.current = first_failed->failed;
    std::rethrow_exception(first_failed->fault);
  }
}

} // namespace devs
