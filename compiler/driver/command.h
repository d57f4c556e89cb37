#pragma once

#include <cstdint>
#include <deque>
#include <limits>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace devsc::driver {

enum class ExitStatus : std::uint8_t {
  Success = 0,
  Rejected = 1, ///< the model is wrong, a test failed or a property is violated
  BadUsage = 2, ///< or a file cannot be read or written
  Undecided = 4,
  InternalError = 70,
};

/// An option or a positional argument. Parsing, `--help`, the man page and the shell completion all read this.
struct Option {
  /// A bool is a flag, and a vector takes the option any number of times. The value that it holds is the default.
  using Target =
      std::variant<bool*, std::int64_t*, std::string*, std::optional<std::string>*, std::vector<std::string>*>;

  std::string names;      ///< `--top`, `-o,--output`, or `MODEL` for a positional argument, which is required
  std::string value_name; ///< `FILE`; empty for a flag or a positional argument
  Target target;
  std::string help;
  std::vector<std::string> choices; ///< for a string, if it is limited
  std::int64_t least = 0;           ///< for a number
  std::int64_t most = std::numeric_limits<std::int64_t>::max();
  int words = 1; ///< for a vector: how many values follow the option each time

  [[nodiscard]] bool is_positional() const { return !names.starts_with('-'); }
  [[nodiscard]] bool is_flag() const { return std::holds_alternative<bool*>(target); }
  /// `names`, split at its commas.
  [[nodiscard]] std::vector<std::string> spellings() const;
};

/// How a command is called.
struct Usage {
  std::string name; ///< empty for the command that compiles
  std::string summary;
  std::deque<Option> options;
  std::string footer; ///< follows the options in the help

  /// `declaration` is the names, then the name of the value if there is one: `-o,--output FILE`.
  Option& add(const std::string& declaration, Option::Target target, std::string help);
};

/// A subcommand. To add one, write `NAME_command.cpp` and list it in commands.cpp.
class Command {
public:
  virtual ~Command() = default;

  /// Names the command and binds its options to members.
  virtual Usage usage() = 0;

  /// Lets the command take arguments for itself before the rest are parsed.
  virtual void set_aside(const Usage& /*usage*/, std::vector<std::string>& /*arguments*/) {}

  /// May throw host::Failure, which is reported as bad usage, and ModelRejected.
  virtual ExitStatus run() = 0;
};

} // namespace devsc::driver
