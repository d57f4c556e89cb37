#pragma once

#include "kernel/overrides.h"
#include "verify/asks.h"
#include "verify/times.h"

#include "devs/type_info.h"

#include <cstdint>
#include <span>
#include <vector>

namespace devsc::verify {

/// A draw that had several outcomes.
struct Draw {
  std::uint32_t component;
  devs::TypeKind kind;
  std::uint64_t word = 0;
  std::uint32_t variable = no_id; ///< if it is a time from an interval: it is then this less now
};

/// Answers the asks of one run of one step. It throws what `Times` does.
class Oracle final : public devs::Oracle {
public:
  Oracle(std::span<const Ask> asks, Times& times, Choices& choices) : asks_(asks), times_(times), choices_(choices) {}

  void begin(bool is_start);
  std::int64_t answer(const devs::Context& context, std::int64_t question, std::int64_t a, std::int64_t b) override;

  const std::vector<Draw>& draws() const { return draws_; }
  const std::string& path(std::uint32_t component) const { return paths_[component]; }
  /// When the component is due by its latest `ta`, if that was symbolic and positive.
  std::optional<Form> due(std::uint32_t component) const;

private:
  std::int64_t answer(const devs::Context& context, Ask::Kind kind, Time a, Time b);
  std::int64_t draw(const devs::Context& context, const devs::Block* block, bool matters);
  Time add(Time a, Time b, bool subtracts);
  bool is_at_most(Time a, Time b);
  Time lifespan(std::uint32_t component, Time value);

  std::span<const Ask> asks_;
  Times& times_;
  Choices& choices_;
  bool is_start_ = false;
  std::vector<Draw> draws_;
  std::vector<std::string> paths_; ///< of the components that have drawn; a start that fails leaves no network to ask
  std::vector<std::pair<std::uint32_t, Form>> dues_;
};

} // namespace devsc::verify
