#pragma once

#include "collections/value.h"
#include "kernel/simulation.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace devsc::verify {

/// Everything that can arrive from outside in one step: the sequences of at most so many messages, since the order of
/// an input file's rows shows in a bag. They are numbered by length, from 0 for no input.
class Bags {
public:
  /// Throws Undecided if there are too many to try.
  Bags(const devs::Simulation& simulation, std::uint32_t longest);

  std::uint32_t size() const { return size_; }
  void get(std::uint32_t bag, std::vector<devs::Message>& messages) const;

private:
  devs::Pool pool_;
  std::vector<devs::Value> values_;
  std::vector<devs::Message> messages_;
  std::uint32_t size_ = 1;
};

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

} // namespace devsc::verify
