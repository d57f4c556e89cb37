#pragma once

#include "check/check.h"

namespace devsc::check {

/// What tells apart the names of one NameKind.
enum class Form : std::uint8_t {
  Plain,
  Struct,
  Enum,
  TypeParameter,
  Atomic,
  Coupled,
  Input,
  Output,
  Process,
  Resource,
  Family
};

/// Something that a name or an expression may stand for.
struct Meaning {
  std::string name;
  std::optional<NameKind> kind; ///< none for what is no name, such as a keyword
  std::string type;             ///< only to be shown
  std::string doc;
  source::Span definition; ///< empty for what is built in
  Referent referent;
  Form form{};
};

using Meanings = std::vector<Meaning>;

} // namespace devsc::check
