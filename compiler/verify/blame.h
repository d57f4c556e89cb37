#pragma once

#include "ir/program.h"
#include "source/diagnostic.h"
#include "verify/abstraction.h"
#include "verify/refusal.h"

#include <optional>

namespace devsc::verify {

/// Words the errors that put a model outside the class. One that lies in the library is shown at the modeller's
/// component.
class Blame {
public:
  Blame(const ir::Program& program, IsInLibrary is_in_library, source::Diagnostics& diagnostics)
      : program_(program), is_in_library_(std::move(is_in_library)), diagnostics_(diagnostics) {}

  /// The component is the first that holds the `model`, or else the one at the path.
  void report(const Refusal& refusal, std::optional<ir::ModelId> model = std::nullopt) const;

private:
  const ir::Component* component_at(std::string_view path) const;
  const ir::Component* component_with(ir::ModelId model) const;

  const ir::Program& program_;
  IsInLibrary is_in_library_;
  source::Diagnostics& diagnostics_;
};

} // namespace devsc::verify
