#include "verify/bags.h"

#include "verify/budget.h"
#include "verify/finite_values.h"

#include <algorithm>
#include <fmt/core.h>

namespace devsc::verify {
namespace {

constexpr std::uint32_t most_messages = 1'000'000, most_bags = 10'000'000;

/// Input ports of atomic components, in order: each is a component and a port.
using Inboxes = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

/// Finds the inboxes that a message reaches, by sending it.
class InboxProbe : private devs::Listener {
public:
  InboxProbe(const devs::ProgramInfo& program, Arguments arguments) : simulation_(program, {.listeners = {this}}) {
    simulation_.start(arguments);
    for (std::uint32_t id = 0; id < simulation_.component_count(); ++id)
      simulation_.save_state(simulation_.component(id), first_states_);
  }

  Inboxes reached_by(const devs::Message& message) {
    std::string_view states = first_states_;
    for (std::uint32_t id = 0; id < simulation_.component_count(); ++id) {
      simulation_.load_state(simulation_.component(id), states);
      simulation_.set_schedule(simulation_.component(id), {});
    }
    simulation_.resume_at(0);
    simulation_.step(0, {&message, 1});
    std::ranges::sort(reached_);
    return std::exchange(reached_, {});
  }

private:
  Interests interests() const override { return {.messages = true}; }
  void delivered(const devs::Component* /*sender*/, const devs::Component& receiver,
                 const devs::Message& message) override {
    reached_.emplace_back(receiver.id, message.port);
  }

  devs::Simulation simulation_;
  std::string first_states_;
  Inboxes reached_;
};

bool overlap(const Inboxes& a, const Inboxes& b) {
  return std::ranges::any_of(a, [&](const auto& inbox) { return std::ranges::binary_search(b, inbox); });
}

[[noreturn]] void refuse_inputs(std::uint32_t limit, const char* what) {
  throw Undecided(
      fmt::format("the inputs have more than {} {}; narrow their types, or lower --inputs-per-instant", limit, what));
}

} // namespace

Bags::Bags(const Machine& machine, Arguments arguments, const Question* question, std::uint32_t longest) {
  const devs::Simulation& simulation = machine.simulation();
  list_messages(simulation);
  if (simulation.program().models[0].is_classic)
    longest = 1;
  // A program that asks cannot run without an oracle, and may route by the time. Any two messages may then meet.
  std::optional<InboxProbe> probe;
  if (machine.abstraction().asks().empty())
    probe.emplace(simulation.program(), arguments);
  std::vector<Inboxes> inboxes;
  for (const devs::Message& message : messages_) {
    inboxes.push_back(probe ? probe->reached_by(message) : Inboxes{{0, 0}});
    // The question hears the order of its events, as if they shared an inbox.
    if (question && (question->request.matches(false, message) || question->answer.matches(false, message)))
      inboxes.back().emplace_back(no_id, 0);
  }

  for (std::uint32_t length = 0, rest = 0; length < longest; ++length) {
    for (const std::uint32_t end = size(); rest < end; ++rest) {
      const std::uint32_t last = bags_[rest].last_message;
      for (std::uint32_t message = 0; message < messages_.size(); ++message)
        if (message >= last || overlap(inboxes[message], inboxes[last]))
          bags_.push_back({.rest = rest, .last_message = message});
      if (size() > most_bags)
        refuse_inputs(most_bags, "combinations in one step");
    }
  }
}

void Bags::list_messages(const devs::Simulation& simulation) {
  const auto& ports = simulation.program().models[0].inputs;
  for (std::uint32_t port = 0; port < ports.size; ++port) {
    const devs::TypeInfo& type = ports[port].bounded_type ? *ports[port].bounded_type : *ports[port].type;
    const void* bounds = ports[port].bounded_type ? simulation.top_bounds() : nullptr;
    const std::uint32_t elements = simulation.input_size(port);
    if (static_cast<double>(messages_.size()) + (elements * value_count(type, bounds)) > most_messages)
      refuse_inputs(most_messages, "values");
    const auto count = elements == 0 ? 0 : static_cast<std::int64_t>(value_count(type, bounds));
    for (std::int64_t number = 0; number < count; ++number) {
      void* value = values_.emplace_back(pool_, type).data();
      write_nth_value(type, bounds, number, value);
      for (std::uint32_t index = 0; index < elements; ++index)
        messages_.push_back({.port = port, .index = index, .value = value});
    }
  }
}

void Bags::get(std::uint32_t bag, std::vector<devs::Message>& messages) const {
  messages.clear();
  for (; bag != 0; bag = bags_[bag].rest)
    messages.push_back(messages_[bags_[bag].last_message]);
  std::ranges::reverse(messages);
}

} // namespace devsc::verify
