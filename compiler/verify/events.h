#pragma once

#include "collections/value.h"
#include "kernel/simulation.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace devsc::verify {

/// `port`, `port[1]` or `port=value`, for a port of the top model.
std::string event_text(const devs::ProgramInfo& program, bool is_output, const devs::Message& message);

/// The messages that a user means by such a text. An array without an index stands for all its elements.
class EventPattern {
public:
  /// Throws devs::BadInput.
  EventPattern(const devs::Simulation& simulation, std::string_view text);
  EventPattern(const EventPattern&) = delete;
  EventPattern& operator=(const EventPattern&) = delete;

  bool matches(bool is_output, const devs::Message& message) const;

private:
  const devs::PortInfo& find_port(const devs::ModelInfo& top, std::string_view name);

  bool is_output_ = false;
  std::uint32_t port_ = 0;
  std::optional<std::uint32_t> index_;
  devs::Pool pool_;
  std::optional<devs::Value> value_;
};

/// The A and B of `--response`.
struct Question {
  Question(const devs::Simulation& simulation, std::string_view a, std::string_view b)
      : request(simulation, a), answer(simulation, b), request_text(a), answer_text(b) {}

  EventPattern request, answer;
  std::string request_text, answer_text;
};

} // namespace devsc::verify
