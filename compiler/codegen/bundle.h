#pragma once

#include "ir/program.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace devsc::codegen {

/// Couplings that run together for each message: one alone, or all those of a CoupleEach.
struct Bundle {
  /// From a Couple or a CoupleEach.
  Bundle(const ir::Program& program, ir::ModelId owner, const ir::Stmt& stmt);

  ir::ModelId owner;
  const ir::Block* loops = nullptr; ///< the body of a CoupleEach
  std::vector<ir::CouplingId> couplings;

  ir::CouplingId first() const { return couplings.front(); }
};

/// Those of a coupled model, in the order of its body.
std::vector<Bundle> bundles_of(const ir::Program& program, ir::ModelId owner);

bool is_member(const ir::Program& program, const ir::Endpoint& end);

/// Whether an expression of a coupling reads the message, the time or a family.
bool is_late(const ir::Program& program, const ir::Coupling& coupling, ir::ExprId expr);

/// Whether it runs code for each message, if only to check the receiver's range, and so cannot be flattened away.
bool is_computed(const ir::Program& program, const Bundle& bundle);
/// Whether that code may loop, recurse or call C.
bool may_work_long(const ir::Program& program, const Bundle& bundle);

/// Which parts of a computed coupling's receiver wait for a message. The others are fixed as the body runs.
struct LateParts {
  LateParts(const ir::Program& program, const ir::Coupling& coupling);

  std::vector<bool> indices;
  bool any_index = false;
  bool port_index = false;
  /// How many ints say what is fixed: a family, or else an element, three for each late index, and a fixed port index.
  std::size_t fixed_numbers = 1;
};

/// What the code of a computed bundle reads, besides the message.
struct BundleNeeds {
  BundleNeeds(const ir::Program& program, const Bundle& bundle);

  std::vector<std::uint32_t> locals;
  std::vector<ir::ComponentId> families;
  /// Those, and the families that it reaches with no delay. In a split run it belongs to the part that has them.
  std::vector<ir::ComponentId> anchors;
  std::optional<std::uint32_t> sender_key; ///< a local
  bool instance = false;                   ///< the one that has the couplings
};

} // namespace devsc::codegen
