#pragma once

#include "explore/run.h"

#include <deque>
#include <memory>
#include <mutex>
#include <vector>

namespace devsc::explore {

/// A total state that a short run reaches.
struct Visit {
  const Visit* previous = nullptr; ///< none for a start
  Event event;                     ///< the one that led here; of a start, only the luck
  evaluate::TotalState state;
  evaluate::Flow external_flow = evaluate::Flow::Keep; ///< how the event's last δext ended; Keep if there was none
  bool drew = false;
  std::vector<bool> changed; ///< for each member: whether the event stored anything in it
};

/// What a fixed number of steps of one atomic model showed, shortest runs first.
struct Exploration {
  std::vector<evaluate::Value::Items> parameter_sets;
  std::deque<Visit> visits;
  std::vector<Witness> witnesses;
};

Run run_to(const ir::Model& model, const Visit& visit);

/// Explores each atomic model at most once, when first asked, by running it on sample inputs. Any thread may ask.
class Explorer {
public:
  explicit Explorer(const ir::Program& program) : program_(program), explored_(program.models.size()) {}

  const Exploration& of(ir::ModelId model);

private:
  struct Slot {
    std::mutex mutex;
    std::unique_ptr<const Exploration> found;
  };

  const ir::Program& program_;
  std::vector<Slot> explored_; ///< by model
};

} // namespace devsc::explore
