#include "segment/parameter_values.h"

#include "base/bad_input.h"
#include "segment/names.h"
#include "segment/scalar_reader.h"
#include "segment/table_reader.h"
#include "segment/value_reader.h"
#include "text/tagged.h"

#include <algorithm>

namespace devs {

void ParameterValues::set(std::string_view assignment, const Interrupt& interrupt) {
  const auto [index, text] = split_assignment("--set", assignment);
  arguments_[index] = read("--set", program_.parameters[index], text, interrupt);
}

void ParameterValues::require_all(std::span<const std::uint32_t> swept) const {
  std::string wanted;
  for (std::uint32_t i = 0; i < program_.parameters.size; ++i)
    if (const ParameterInfo& parameter = program_.parameters[i];
        !parameter.default_text && !arguments_[i] && std::ranges::count(swept, i) == 0)
      wanted += std::string(" --set ") + parameter.name + "=<" + parameter.type->name + ">";
  if (!wanted.empty())
    throw BadInput(program_.models[0].name + (" has parameters with no default; add" + wanted));
}

std::pair<std::uint32_t, std::string_view> ParameterValues::split_assignment(const char* option,
                                                                             std::string_view text) const {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos)
    throw BadInput(option + (": expected NAME=VALUE, but found " + cited(text)));
  try {
    return {find_parameter(program_, trim(text.substr(0, equals))), text.substr(equals + 1)};
  } catch (const BadInput& error) {
    throw BadInput(option + std::string(": ") + error.what());
  }
}

const void* ParameterValues::read(const char* option, const ParameterInfo& parameter, std::string_view text,
                                  const Interrupt& interrupt) {
  void* value = values_.emplace_back(pool_, *parameter.type).data();
  try {
    if (names_table(parameter, text))
      read_list(parameter, std::string(text.substr(1)), value, interrupt);
    else
      read_value(program_, pool_, *parameter.type, text, value, 0,
                 {&sources_.calendar, &sources_.calendar.option(parameter.name)});
  } catch (const BadInput& error) {
    throw BadInput(option + std::string(" ") + parameter.name + ": " + error.what());
  }
  return value;
}

void ParameterValues::read_list(ParameterInfo parameter, std::string path, void* value, const Interrupt& interrupt) {
  const TypeInfo& list = without_optional(*parameter.type);
  if (list.kind != TypeKind::List)
    throw BadInput(std::string("a table fills a list, but this is of type ") + parameter.type->name);
  if (is_optional(*parameter.type))
    value = hold(*parameter.type, value);
  parameter.type = &list;
  LineReader lines = sources_.open(note_read(tables_, std::move(path)), interrupt);
  std::ranges::move(read_table(program_, pool_, parameter, lines, value, sources_), std::back_inserter(warnings_));
}

bool names_table(const ParameterInfo& parameter, std::string_view text) {
  return text.starts_with('@') && without_optional(*parameter.type).kind != TypeKind::String;
}

const std::string& note_read(std::vector<std::string>& files, std::string path) {
  if (path == "-" && std::ranges::count(files, path) != 0)
    throw BadInput("standard input can be read only once");
  return files.emplace_back(std::move(path));
}

} // namespace devs
