#pragma once

#include "explore/explorer.h"
#include "prove/obligation.h"

#include <optional>
#include <vector>

namespace devsc::prove {

enum class Verdict : std::uint8_t { Proved, Witnessed, Open };

struct Finding {
  ir::ModelId model{};
  Obligation obligation;
  Verdict verdict = Verdict::Open;
  /// If it is witnessed; or if it is open, and fails for parameters that the program does not show to be in use.
  std::optional<explore::Witness> witness;
  /// Whether the witness is a run of the program's network, or there is no network for it to be a run of.
  bool fails_in_use = false;
};

struct Options {
  /// Under a coupled top, also looks for runs of each model alone. What fails in use does not change.
  bool judge_alone = false;
  /// Also looks for runs with any allowed parameters, to tell why an obligation is open. Verdicts do not change.
  bool explain_open = false;
};

struct Result {
  std::vector<Finding> findings; ///< by model, then in source order
  ir::ProvedChecks checks;
};

/// Judges every obligation of the atomic models among `models`, in a program that passed the checker.
Result prove(const ir::Program& program, const std::vector<ir::ModelId>& models, explore::Explorer& explorer,
             Options options = {});

} // namespace devsc::prove
