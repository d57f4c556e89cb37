#pragma once

// Which variables a value change dump has, and what they are called.

#include "devs/abi.h"
#include "trace/quantities.h"

#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

namespace devs {

/// The strict form has only what IEEE 1364 defines: simple identifiers, and no strings.
enum class VcdForm : std::uint8_t { Extended, Strict };

/// As in `\040`.
std::string vcd_octal(unsigned char byte);

/// The text in ASCII letters, digits and `_`: `cell_2_3` for `cell[2,3]`, `in_job` for `?job`, `_due` for `(due)`.
std::string simple_identifier(std::string_view text);

/// The names in a path. A key loses its quotes and the spaces between its parts, and in the extended form what a
/// reader would take for the end of a name is escaped.
std::vector<std::string> vcd_scopes(std::string_view path, VcdForm form);

/// Names the variables and scopes within one scope.
class VcdNames {
public:
  explicit VcdNames(VcdForm form) : form_(form) {}

  /// In the strict form, a simple identifier, which gets a number if it has been given out before.
  std::string name_for(std::string_view text);

private:
  VcdForm form_;
  std::unordered_set<std::string> taken_;
};

/// The variables of each component of one model: the state, the due time, then for each port an event, the index if it
/// is an array, and the value. In a program with delays, an input then has the time at which its message was sent.
struct VcdLayout {
  struct Variable {
    std::string name;
    TypeKind kind;
    Slice<const char*> variants{};
  };

  struct Port {
    std::size_t first_variable;
    std::vector<Quantity> value;
  };

  VcdLayout(const ModelInfo& model, VcdForm form, bool has_delays);

  std::vector<Quantity> state;
  std::vector<Variable> variables;
  std::vector<Port> inputs, outputs;

private:
  Port add_port(const std::string& name, const PortInfo& port, VcdForm form);
  /// Gives those that the form can show.
  std::vector<Quantity> add_variables(std::vector<Quantity> quantities, VcdForm form);
};

} // namespace devs
