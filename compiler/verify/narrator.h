#pragma once

#include "segment/draw_rows.h"
#include "verify/replay.h"

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace devsc::verify {

/// Feeds the inputs and draws of a script to a simulation, and tells its steps.
class Narrator final : public devs::Listener, public devs::InputSource, public devs::DrawSource {
public:
  Narrator(const Stage& stage, const Script& script, const Witness& witness);

  void attach(const devs::Simulation& simulation) { simulation_ = &simulation; }
  /// The script as an input file.
  std::string segment() const;
  const std::string& story() const { return story_; }
  /// Those that are due in the steps of the loop.
  const std::set<std::string>& loop_members() const { return loop_members_; }
  /// When the request came that is still unanswered.
  std::optional<Time> waiting_since() const;

  /// Gives the present step its heading, once.
  void begin_step();
  std::string time_text(Time time) const;

  Time next_time() override { return next_input_ < inputs_.size() ? inputs_[next_input_].first : infinity; }
  devs::Message take() override;
  std::optional<std::uint64_t> outcome(const devs::Context& context, const devs::Distribution& distribution) override;

private:
  struct Heard {
    bool is_request, is_answer;
    Time time;
  };

  Interests interests() const override { return {.transitions = true}; }
  void started(devs::Simulation& /*simulation*/) override { has_started_ = true; }
  void output(const devs::Message& message) override;
  void transitioned(const devs::Component& component, devs::Transition kind, bool rescheduled) override;

  std::uint64_t step() const { return has_started_ ? simulation_->counts().steps + 1 : 0; }
  void hear(bool is_output, const devs::Message& message);
  void tell(const std::string& line);

  const Stage& stage_;
  std::uint64_t last_step_, loop_start_;
  std::vector<std::pair<Time, devs::Message>> inputs_;
  std::vector<devs::DrawRow> draw_rows_;
  devs::ScriptedDraws draws_;
  std::size_t next_input_ = 0;
  const devs::Simulation* simulation_ = nullptr;
  bool has_started_ = false;
  std::optional<std::uint64_t> told_step_;
  std::string story_;
  std::set<std::string> loop_members_;
  std::multimap<std::pair<std::uint64_t, bool>, Heard> heard_; ///< by step, and outputs before inputs
};

} // namespace devsc::verify
