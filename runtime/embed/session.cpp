#include "embed/session.h"

#include "base/bad_input.h"
#include "embed/typed_input.h"
#include "segment/names.h"
#include "segment/segment_writer.h"
#include "segment/value_reader.h"
#include "text/format.h"
#include "text/json.h"

#include <array>
#include <limits>

namespace devs {
namespace {

static_assert(DEVS_NEVER == infinity);

devs_statistic figures_of(const Series& series) {
  constexpr double none = std::numeric_limits<double>::quiet_NaN();
  const Moments& all = series.moments;
  const bool has_number = all.min <= all.max;
  const std::vector<double> percentiles =
      has_number ? series.sketch.percentiles(std::array{50, 90, 99}) : std::vector(3, none);
  return {.model = series.path.c_str(),
          .name = series.name.c_str(),
          .count = all.count,
          .mean = all.count != 0 ? all.mean() : none,
          .sd = series.deviation().value_or(none),
          .min = has_number ? all.min : none,
          .p50 = percentiles[0],
          .p90 = percentiles[1],
          .p99 = percentiles[2],
          .max = has_number ? all.max : none};
}

template <class Item>
bool take_first(std::deque<Item>& items, Item& taken) {
  if (items.empty())
    return false;
  taken = std::move(items.front());
  items.pop_front();
  return true;
}

} // namespace

Session::Session(const ProgramInfo& program) : program_(program), arguments_(program.parameters.size) {}

void Session::set(std::string_view parameter, Given given) {
  require_unstarted();
  const std::uint32_t index = find_parameter(program_, parameter);
  arguments_[index] = read("parameter ", parameter, *program_.parameters[index].type, given, 0);
}

const char* Session::parameter_text(std::string_view parameter) {
  const std::optional<Value>& value = arguments_[find_parameter(program_, parameter)];
  if (!value)
    throw BadInput("parameter " + cited(parameter) + " has not been set");
  parameter_text_.clear();
  append_value(parameter_text_, value->type(), value->data(), program_.ticks_per_second);
  return parameter_text_.c_str();
}

void Session::use_typed_outputs() {
  require_unstarted();
  has_typed_outputs_ = true;
}

void Session::collect_statistics(Time warmup) {
  require_unstarted();
  if (warmup < 0 || warmup == infinity)
    throw BadInput("the warm-up must be finite and not negative");
  warmup_ = warmup;
}

void Session::set_max_steps(std::uint64_t steps) {
  require_unstarted();
  if (steps == 0 || steps > INT64_MAX)
    throw BadInput("the steps of an instant must be from 1 to " + std::to_string(INT64_MAX));
  max_steps_ = steps;
}

devs_status Session::start(std::uint64_t seed, std::uint64_t replication) {
  require_unstarted();
  if (replication == 0)
    throw BadInput("replications are counted from 1");
  std::vector<const void*> arguments;
  for (const ParameterInfo& parameter : program_.parameters) {
    const std::optional<Value>& value = arguments_[arguments.size()];
    if (!value && !parameter.default_text)
      throw BadInput("parameter " + cited(parameter.name) + " has no default, and has not been set");
    arguments.push_back(value ? value->data() : nullptr);
  }
  origin_ = {.seed = seed, .replication = replication};
  Settings settings{
      .seed = seed, .replication = replication, .max_steps = max_steps_, .warmup = warmup_, .listeners = {this}};
  simulation_.emplace(program_, std::move(settings)).start(arguments);
  return status();
}

devs_status Session::inject(Time time, std::string_view port, Given given) {
  if (const devs_status so_far = status(); so_far != DEVS_OK)
    return so_far;
  require_not_past(time);
  if (time == infinity)
    throw BadInput("an input needs a finite time");
  const TopPort found = find_port(program_, port, Ports::Inputs);
  Value value = read("port ", port, *port_of(program_, found).type, given, time);
  check_message(*simulation_, found, value.data());
  inputs_.emplace(time, Input{found.port, found.index, std::move(value)});
  return DEVS_OK;
}

devs_status Session::next_step(Time& time) {
  const devs_status so_far = status();
  time = so_far == DEVS_OK ? std::min(simulation_->next_time(), next_time()) : infinity;
  return so_far;
}

devs_status Session::run_steps(Time time, std::uint64_t steps, int& paused) {
  paused = 0;
  if (const devs_status so_far = status(); so_far != DEVS_OK)
    return so_far;
  require_not_past(time);
  statistics_.reset();
  const Simulation::Status ending = simulation_->run(time, this, steps);
  paused = ending == Simulation::Status::Paused ? 1 : 0;
  const bool arrived = ending == Simulation::Status::Finished && time != infinity;
  clock_ = arrived ? time : std::max(clock_, simulation_->now());
  return status();
}

devs_status Session::read_output(const devs_output*& output) {
  if (!take_first(outputs_, taken_output_))
    return DEVS_END;
  shown_output_ = {.time = taken_output_.time,
                   .port = taken_output_.port.c_str(),
                   .value = taken_output_.value.c_str(),
                   .json = taken_output_.json.c_str(),
                   .typed = has_typed_outputs_ ? &taken_output_.typed.value() : nullptr};
  output = &shown_output_;
  return DEVS_OK;
}

devs_status Session::read_print(const char*& line) {
  if (!take_first(prints_, taken_print_))
    return DEVS_END;
  line = taken_print_.c_str();
  return DEVS_OK;
}

devs_status Session::statistic(std::size_t index, const devs_statistic*& statistic) {
  if (status() == DEVS_FAULT)
    return DEVS_FAULT;
  if (!warmup_)
    throw BadInput("there are no statistics, as devs_sim_collect_statistics was not called before the start");
  if (!statistics_)
    statistics_ = collect_series(*simulation_, clock_);
  if (index >= statistics_->size())
    return DEVS_END;
  shown_statistic_ = figures_of((*statistics_)[index]);
  statistic = &shown_statistic_;
  return DEVS_OK;
}

void Session::output(const Message& message) {
  const PortInfo& port = program_.models[0].outputs[message.port];
  Output output{.time = simulation_->now()};
  append_port(output.port, port, message.index);
  if (has_typed_outputs_) {
    output.typed = TypedOutput(*port.type, message.value, program_.ticks_per_second);
  } else {
    append_value(output.value, *port.type, message.value, program_.ticks_per_second);
    append_json(output.json, *port.type, message.value, program_.ticks_per_second);
  }
  outputs_.push_back(std::move(output));
}

Message Session::take() {
  taken_input_ = std::move(inputs_.extract(inputs_.begin()).mapped());
  return {.port = taken_input_->port, .index = taken_input_->index, .value = taken_input_->value.data()};
}

Value Session::read(const char* role, std::string_view name, const TypeInfo& type, Given given, Time now) {
  Value value(pool_, type);
  try {
    if (const auto* text = std::get_if<std::string_view>(&given))
      read_value(program_, pool_, type, *text, value.data(), now);
    else
      read_typed(program_, pool_, type, *std::get<const devs_value*>(given), value.data(), now);
  } catch (const BadInput& error) {
    throw BadInput(role + cited(name) + ": " + error.what());
  }
  return value;
}

void Session::require_unstarted() const {
  if (simulation_)
    throw BadInput("the simulation has been started already");
}

void Session::require_not_past(Time time) const {
  if (time >= clock_)
    return;
  std::string cause = "time ";
  append_time(cause, time, program_.ticks_per_second);
  append_time(cause += " is in the past: the clock is at ", clock_, program_.ticks_per_second);
  throw BadInput(cause);
}

devs_status Session::status() {
  if (!simulation_)
    throw BadInput("the simulation has not been started; call devs_sim_start first");
  if (!simulation_->fault())
    return simulation_->stopped() ? DEVS_END : DEVS_OK;
  if (fault_.empty())
    fault_ = describe(*simulation_->fault(), program_.ticks_per_second);
  return DEVS_FAULT;
}

} // namespace devs
