#pragma once

#include "collections/value.h"
#include "devs_sim.h"
#include "embed/typed_output.h"
#include "kernel/simulation.h"
#include "snapshot/header.h"
#include "stats/collector.h"

#include <deque>
#include <map>
#include <variant>

namespace devs {

/// What devs_sim.h promises, in C++. A call that it refuses throws BadInput, and changes nothing.
class Session : private Listener, private InputSource {
public:
  /// A value from the host: text, or typed.
  using Given = std::variant<std::string_view, const devs_value*>;

  explicit Session(const ProgramInfo& program);

  void set(std::string_view parameter, Given given);
  const char* parameter_text(std::string_view parameter);
  void use_typed_outputs();
  void collect_statistics(Time warmup);
  void set_max_steps(std::uint64_t steps);
  devs_status start(std::uint64_t seed, std::uint64_t replication);

  devs_status inject(Time time, std::string_view port, Given given);
  devs_status next_step(Time& time);
  devs_status run_steps(Time time, std::uint64_t steps, int& paused);
  Time now() const { return clock_; }

  // saving.cpp
  devs_status save(std::string_view& bytes);
  devs_status load(std::string_view bytes);
  /// To one that is new.
  devs_status copy_to(Session& copy);
  devs_status reseed(std::uint64_t seed, std::uint64_t replication);

  devs_status read_output(const devs_output*& output);
  devs_status read_print(const char*& line);
  devs_status statistic(std::size_t index, const devs_statistic*& statistic);
  /// Empty if there is none.
  const std::string& fault() const { return fault_; }

private:
  struct Input {
    std::uint32_t port, index;
    Value value;
  };

  struct Output {
    Time time = 0;
    std::string port, value, json;
    TypedOutput typed;
  };

  void output(const Message& message) override;
  void printed(std::string_view line) override { prints_.emplace_back(line); }
  Time next_time() override { return inputs_.empty() ? infinity : inputs_.begin()->first; }
  Message take() override;

  Value read(const char* role, std::string_view name, const TypeInfo& type, Given given, Time now);
  std::string snapshot_bytes();
  void restore_from(const Snapshot& snapshot);
  void require_unstarted() const;
  void require_not_past(Time time) const;
  /// Of the run, which must have been started.
  devs_status status();

  const ProgramInfo& program_;
  Pool pool_;
  std::vector<std::optional<Value>> arguments_;
  std::optional<std::uint64_t> max_steps_;
  std::optional<Time> warmup_; ///< none if no statistics are gathered
  SnapshotHeader origin_;      ///< only its seed, replication and epoch are kept here
  std::optional<Simulation> simulation_;
  bool has_typed_outputs_ = false;
  Time clock_ = 0;
  std::string fault_;

  std::multimap<Time, Input> inputs_;
  std::deque<Output> outputs_;
  std::deque<std::string> prints_;

  // What the kernel or the caller may still point into.
  std::optional<Input> taken_input_;
  Output taken_output_;
  devs_output shown_output_{};
  devs_statistic shown_statistic_{};
  std::string taken_print_, parameter_text_, saved_;
  std::optional<std::vector<Series>> statistics_; ///< dropped when the run goes on
};

} // namespace devs
