#pragma once

#include "evaluate/value.h"
#include "ir/program.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace devsc::diagram {

/// What the body of one coupled model builds, as far as that can be told without running it.
struct Structure {
  /// A component, a family, or a whole array if that is large or of unknown size.
  struct Part {
    ir::ComponentId component{};
    std::vector<evaluate::Value> arguments;
    std::vector<std::int64_t> indices;                ///< of one element
    std::vector<std::optional<std::int64_t>> extents; ///< of a folded array
    bool is_certain = true;                           ///< false if an unknown value decides whether it exists
  };

  /// The routes that one coupling makes between two parts. None is the model itself.
  struct Link {
    ir::CouplingId coupling{};
    std::optional<std::size_t> from, to;
    bool is_certain = true;
    bool is_chosen = false;   ///< an index that is not known picks the sender or receiver from among several parts
    bool is_feedback = false; ///< it leads to an earlier part, and closes a cycle
    std::optional<source::Span> loop; ///< the head of the `for` after its receivers
  };

  std::vector<Part> parts;
  std::vector<Link> links;
};

/// The default of each parameter, or unknown.
std::vector<evaluate::Value> default_arguments(const ir::Program& program, const ir::Model& model);

/// Whether that argument, which must be wholly known, is what its parameter would be if it were left out.
bool is_default(const ir::Program& program, const ir::Model& model, const std::vector<evaluate::Value>& arguments,
                std::size_t index);

/// Any argument may be unknown.
Structure find_structure(const ir::Program& program, const ir::Model& model,
                         const std::vector<evaluate::Value>& arguments);

} // namespace devsc::diagram
