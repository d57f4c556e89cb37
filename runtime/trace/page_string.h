#pragma once

#include "text/format.h"

namespace devs {

/// A JSON string with no `<`, so that nothing in it can end the script element or start a comment.
inline void append_page_string(std::string& out, std::string_view text) {
  std::string json;
  append_quoted(json, text);
  for (const char character : json) {
    if (character == '<')
      out += R"(\u003c)";
    else
      out += character;
  }
}

} // namespace devs
