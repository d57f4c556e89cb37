#pragma once

#include "ir/program.h"
#include "source/diagnostic.h"
#include "source/import.h"
#include "source/source_set.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace devsc::check {

enum class NameKind : std::uint8_t {
  Module,
  Constant,
  Type,
  Variant,
  Field,
  Function,
  Model,
  Parameter,
  State,
  Local,
  Port,
  Component,
  Statistic,
};

/// The type that a name has or stands for, or the model of a component.
using Referent = std::variant<std::monostate, ir::TypeId, ir::ModelId>;

/// A name in the source and what it stands for. A definition is recorded as a use of itself.
struct NameUse {
  source::Span use;
  source::Span definition;
  NameKind kind{};
  std::string type; ///< its type or signature, as a modeller writes it; may be empty
  std::string doc;
  Referent referent;
};

struct Options {
  source::Loader loader;
  std::optional<std::string> top; ///< the top model's name, if it is not the last one of the main file
  /// Called for each name that is not built in; inside a generic declaration, once for each set of type arguments.
  std::function<void(const NameUse&)> recorder;
  /// Also records the names in the main file's generic declarations as they are written, whether or not anything uses
  /// them. The program then serves only for looking things up.
  bool survey = false;
};

/// Parses and checks `main` and what it imports. If there is no error, it lowers the program; no other is fit for use.
///
/// A `top` that names no model, or a generic one, is an error. Without it, `Program::top` is empty, with no error, if
/// the main file has no model or its last one is generic: a library can be checked but not run.
ir::Program check(const source::SourceSet& sources, source::FileId main, const Options& options,
                  source::Diagnostics& diagnostics);

} // namespace devsc::check
