#include "trace/vcd_layout.h"

#include "base/unicode.h"

#include <array>
#include <charconv>

namespace devs {
namespace {

std::string spelling_in_identifier(char32_t character) {
  switch (character) {
  case '?':
    return "in_";
  case '!':
    return "out_";
  case '-':
    return "m";
  case ')':
  case ']':
    return "";
  case '(':
  case '[':
  case '.':
  case ',':
  case '_':
    return "_";
  default:
    break;
  }
  const char32_t lower = character | 0x20U;
  if ((lower >= 'a' && lower <= 'z') || (character >= '0' && character <= '9'))
    return {static_cast<char>(character)};
  std::array<char, 8> digits{};
  return "u" +
         std::string(digits.data(), std::to_chars(digits.begin(), digits.end(), std::uint32_t{character}, 16).ptr);
}

bool is_number_in_vcd(TypeKind kind) {
  return kind == TypeKind::Bool || kind == TypeKind::Int || kind == TypeKind::Real || kind == TypeKind::Time ||
         kind == TypeKind::Enum;
}

} // namespace

std::string vcd_octal(unsigned char byte) {
  std::string escape = "\\";
  for (const int shift : {6, 3, 0})
    escape += static_cast<char>('0' + ((byte >> shift) & 7));
  return escape;
}

std::string simple_identifier(std::string_view text) {
  std::string identifier;
  for (const char32_t character : to_code_points(text))
    identifier += spelling_in_identifier(character);
  return identifier;
}

std::vector<std::string> vcd_scopes(std::string_view path, VcdForm form) {
  const std::string_view special = form == VcdForm::Extended ? " .$\\" : "";
  std::vector<std::string> scopes(1);
  int brackets = 0;
  bool is_quoted = false, is_escaped = false;
  for (const char character : path) {
    if (character == '"' && !is_escaped)
      is_quoted = !is_quoted;
    else if (character == '.' && brackets == 0)
      scopes.emplace_back();
    else if (character != ' ' || is_quoted)
      scopes.back() +=
          special.find(character) != std::string_view::npos ? vcd_octal(character) : std::string{character};
    is_escaped = character == '\\' && !is_escaped;
    if (!is_quoted)
      brackets += static_cast<int>(character == '[') - static_cast<int>(character == ']');
  }
  return scopes;
}

std::string VcdNames::name_for(std::string_view text) {
  if (form_ == VcdForm::Extended)
    return std::string(text);
  const std::string simple = simple_identifier(text);
  std::string name = simple;
  for (std::size_t number = 2; !taken_.insert(name).second; ++number)
    name = simple + "_" + std::to_string(number);
  return name;
}

VcdLayout::VcdLayout(const ModelInfo& model, VcdForm form, bool has_delays) {
  state = add_variables(quantities_of(model.fields), form);
  variables.push_back({"(due)", TypeKind::Time});
  for (const PortInfo& port : model.inputs) {
    const std::string name = std::string("?") + port.name;
    inputs.push_back(add_port(name, port, form));
    if (has_delays)
      variables.push_back({name + "(sent)", TypeKind::Time});
  }
  for (const PortInfo& port : model.outputs)
    outputs.push_back(add_port(std::string("!") + port.name, port, form));
}

VcdLayout::Port VcdLayout::add_port(const std::string& name, const PortInfo& port, VcdForm form) {
  const std::size_t first = variables.size();
  variables.push_back({name, TypeKind::Signal});
  if (port.is_array)
    variables.push_back({name + "(index)", TypeKind::Int});
  if (port.type->kind == TypeKind::Signal)
    return {first, {}};
  const std::string value = name + "(value)";
  if (form == VcdForm::Extended)
    return {first, add_variables({{value, port.type, 0}}, form)};
  const FieldInfo whole{.name = value.c_str(), .type = port.type};
  return {first, add_variables(quantities_of({&whole, 1}), form)};
}

std::vector<Quantity> VcdLayout::add_variables(std::vector<Quantity> quantities, VcdForm form) {
  if (form == VcdForm::Strict)
    std::erase_if(quantities, [](const Quantity& quantity) { return !is_number_in_vcd(quantity.kind()); });
  for (const Quantity& quantity : quantities)
    variables.push_back({quantity.name, quantity.kind(), quantity.type->variants});
  return quantities;
}

} // namespace devs
