#pragma once

#include "collections/value.h"
#include "devs/abi.h"
#include "segment/sources.h"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace devs {

/// The values that a command line gives the top model's parameters. Throws BadInput, which names the option.
class ParameterValues {
public:
  ParameterValues(const ProgramInfo& program, Sources& sources)
      : program_(program), sources_(sources), arguments_(program.parameters.size) {}

  /// For `--set NAME=VALUE`.
  void set(std::string_view assignment, const Interrupt& interrupt);
  /// For a value that outlives this.
  void give(std::uint32_t parameter, const void* value) { arguments_[parameter] = value; }
  /// Fails unless each parameter has a default, is set, or is among the `swept`.
  void require_all(std::span<const std::uint32_t> swept = {}) const;

  /// The parameter before the `=`, and the text after it.
  std::pair<std::uint32_t, std::string_view> split_assignment(const char* option, std::string_view text) const;
  /// From its text, or from the table that `@FILE` names. The value lasts as long as this does.
  const void* read(const char* option, const ParameterInfo& parameter, std::string_view text,
                   const Interrupt& interrupt);

  /// Null for a parameter that is not set.
  const std::vector<const void*>& arguments() const { return arguments_; }
  const std::vector<std::string>& tables() const { return tables_; }
  const std::vector<std::string>& warnings() const { return warnings_; }

private:
  void read_list(ParameterInfo parameter, std::string path, void* value, const Interrupt& interrupt);

  const ProgramInfo& program_;
  Sources& sources_;
  Pool pool_;
  std::vector<Value> values_;
  std::vector<const void*> arguments_;
  std::vector<std::string> tables_, warnings_;
};

bool names_table(const ParameterInfo& parameter, std::string_view text);

/// Adds to the files that a run reads.
const std::string& note_read(std::vector<std::string>& files, std::string path);

} // namespace devs
