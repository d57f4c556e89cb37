#pragma once

#include "parse/parsed.h"

#include <catch2/catch.hpp>

namespace devsc::parse {

/// `@` in the text marks where its only error must be reported.
inline void check_mistake(std::string text, std::string_view code, const std::string& words) {
  INFO(text);
  const std::size_t place = text.find('@');
  const Parsed parsed(text.erase(place, 1));
  CHECK(parsed.errors.size() == 1);
  const source::Diagnostic& error = parsed.errors.at(0);
  CHECK(std::string(error.code.name) == std::string(code));
  CHECK(error.primary.span.begin == place);
  CHECK_THAT(error.message + "\n" + error.help, Catch::Contains(words));
}

using Mistakes = std::initializer_list<std::tuple<std::string, std::string_view, std::string>>;

} // namespace devsc::parse
