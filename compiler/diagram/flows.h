#pragma once

#include "source/source_set.h"
#include "syntax/ast.h"

#include <optional>
#include <string>
#include <vector>

namespace devsc::diagram {

/// What a process, or a section or function that starts one or emits, does that others can notice.
struct Flow {
  struct Step {
    enum class Kind : std::uint8_t { Head, Wait, Seize, Release, Resize, Emit, Start, Call, Choice, Try, End };
    Kind kind{};
    std::string text;
    std::vector<std::string> started;   ///< the names of processes
    std::optional<std::size_t> attempt; ///< the step of the innermost `try` whose block it is in
  };

  struct Arrow {
    std::size_t from = 0;
    std::string label;
    bool is_arm = false; ///< then it leaves the whole block of the `try` at `from`
    std::size_t to = 0;
  };

  std::string process;     ///< its name, if it is one
  std::vector<Step> steps; ///< the head first, and then as they are written
  std::vector<Arrow> arrows;
};

/// Read from the text, since lowering leaves nothing of a process's shape. The model must have no error.
std::vector<Flow> find_flows(const source::SourceSet& sources, const syntax::Atomic& model);

} // namespace devsc::diagram
