#pragma once

#include "codegen/bundle.h"
#include "ir/program.h"

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <vector>

namespace devsc::codegen {

/// A port of a model, standing for that port of all its components.
struct PortRef {
  ir::ModelId model{};
  bool is_output = false;
  std::uint32_t port = 0;

  const ir::Port& in(const ir::Program& program) const {
    const ir::Model& owner = program.models[model];
    return (is_output ? owner.outputs : owner.inputs)[port];
  }

  friend auto operator<=>(const PortRef&, const PortRef&) = default;
};

PortRef source_of(const ir::Program& program, ir::ModelId owner, const ir::Coupling& coupling);
/// For a coupling that sends.
PortRef destination_of(const ir::Program& program, ir::ModelId owner, const ir::Coupling& coupling);
/// Of the sending port.
ir::TypeId message_type(const ir::Program& program, const Bundle& bundle);

/// Where a flattened route can end: at an atomic model's input, at computed couplings, or with neither at an output of
/// the top model.
struct RouteKind {
  std::optional<PortRef> input;
  std::optional<Bundle> bundle;
};

/// Works out, from the couplings as written, which kinds of route each port can have in any network that the program
/// may build. Most have one, and then sending needs no dispatch.
class RoutePlan {
public:
  RoutePlan(const ir::Program& program, const std::vector<ir::ModelId>& models);

  const std::vector<RouteKind>& kinds() const { return kinds_; }
  std::uint32_t kind_of(PortRef atomic_input) const { return input_kinds_.at(atomic_input); }
  std::uint32_t kind_of(const Bundle& computed) const { return bundle_kinds_.at(computed.first()); }

  std::set<std::uint32_t> kinds_from(PortRef port) const;
  /// The inputs of atomic models at which the messages of an atomic model can end, also through computed couplings.
  std::vector<PortRef> inputs_reached(ir::ModelId sender) const;
  /// Whether they can come to a coupling with `after`.
  bool may_post(ir::ModelId sender) const;
  /// Whether routes of these kinds need their devs::RouteDetail.
  bool needs_details(const std::set<std::uint32_t>& kinds) const;
  /// Whether a computed coupling ends at this port of a coupled model.
  bool is_resumed(PortRef port) const { return resumed_.contains(port); }

private:
  void add_bundle(const Bundle& bundle);
  /// Not those beyond a delay.
  std::vector<const RouteKind*> kinds_reached(ir::ModelId sender) const;

  const ir::Program& program_;
  std::vector<RouteKind> kinds_;
  std::map<PortRef, std::uint32_t> input_kinds_;
  std::map<ir::CouplingId, std::uint32_t> bundle_kinds_; ///< by the first coupling
  std::map<PortRef, std::vector<PortRef>> onward_;
  std::map<PortRef, std::vector<std::uint32_t>> ends_;
  std::set<PortRef> resumed_;
};

} // namespace devsc::codegen
