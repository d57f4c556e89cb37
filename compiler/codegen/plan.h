#pragma once

#include "codegen/last_uses.h"
#include "codegen/record_layout.h"
#include "codegen/route_plan.h"
#include "codegen/specialization.h"
#include "codegen/value_layout.h"

#include <cstdint>
#include <map>
#include <set>
#include <vector>

namespace devsc::codegen {

/// How a function is called, beyond what its parameters and effects say.
enum class Role : std::uint8_t {
  Plain,
  Initialize, ///< gives the first elapsed time
  External,   ///< takes `elapsed` and `remaining`, and gives whether it left through `keep`
  Body,       ///< takes the instance that it builds
};

/// A coupling with `after`; see devs::DelayInfo.
struct Delay {
  ir::ModelId owner{};
  std::uint32_t number = 0;
  ir::TypeId contents{};
};

/// Everything that is decided about a program before any code is made. It covers what the top model can reach.
struct Plan {
  explicit Plan(const ir::Program& program);

  Role role(ir::FunctionId function) const;
  /// Where a Member bound is: in the record of an atomic model, or among the bounds of a coupled one's instance.
  std::uint32_t offset_of_bound(ir::ModelId model, ir::Bound bound) const;
  /// The input at which all the routes of a port end, if a direct step can hold one message for them all.
  std::optional<PortRef> broadcast_target(PortRef port) const;
  const Inbox& inbox(PortRef input) const { return records.at(input.model).inboxes[input.port]; }

  TypeLayouts types;
  std::vector<ir::ModelId> models; ///< the top model first
  std::map<ir::ModelId, std::uint32_t> model_numbers;
  std::vector<ir::ComponentId> declarations; ///< numbered from 1, after the top model
  std::map<ir::ComponentId, std::uint32_t> declaration_numbers;
  std::map<ir::ComponentId, ir::TypeId> births; ///< by family; see devs::DeclarationInfo
  std::set<ir::ModelId> models_within_families;
  std::map<ir::CouplingId, Delay> delays;
  std::map<ir::ModelId, RecordLayout> records;
  RoutePlan routes;
  std::map<ir::ModelId, Specialization> specializations;
  LastUseFinder last_uses;

  std::set<ir::TypeId> input_types; ///< that are read from `--set` or `--input`, at any depth
  std::vector<ir::FunctionId> functions;
  std::map<ir::FunctionId, Role> roles;
  std::set<ir::FunctionId> recursion_points;
  std::map<ir::ConstantId, std::uint32_t> constant_offsets;
  std::uint32_t constants_size = 0;
  std::set<ir::ModelId> heavy_outputs; ///< whose λ may be worth a thread
  bool is_always_tiny = false;         ///< whatever its parameters
  /// The inputs at which a direct step may hold one message for many receivers.
  std::set<PortRef> broadcast_inputs;
  bool may_idle = false;
  bool has_observers = false;
  bool prints = false;
  bool has_heavy_couplings = false;

private:
  void add_model(const ir::Program& program, ir::ModelId id, std::vector<ir::FunctionId>& roots);
  void add_family(const ir::Program& program, ir::ComponentId id);
  void add_delay(const ir::Program& program, ir::ModelId owner, ir::CouplingId id);
  void add_broadcasts(const ir::Program& program);
  void add_constants(const ir::Program& program);
};

} // namespace devsc::codegen
