#pragma once

#include "base/bad_input.h"
#include "segment/scalar_reader.h"

#include <string>
#include <string_view>

namespace devs {

/// What ends a value that has no brackets or quotes of its own.
inline constexpr std::string_view ends_of_item = ",]})", ends_of_key = ",]}):";

/// The text of a value that is yet to be read. Throws BadInput.
struct TextCursor {
  std::string_view rest;

  bool accept(char mark) {
    rest = trim(rest);
    const bool found = rest.starts_with(mark);
    rest.remove_prefix(found ? 1 : 0);
    return found;
  }

  void expect(char mark, std::string_view what) {
    if (!accept(mark))
      throw BadInput(std::string("expected `") + mark + "` in " + std::string(what) + ", but found " +
                     (rest.empty() ? "nothing" : cited(rest)));
  }

  /// Takes the text up to the first of the `ends`.
  std::string_view token(std::string_view ends) { return take(rest.find_first_of(ends)); }

  std::string_view take(std::size_t size) {
    const std::string_view text = rest.substr(0, size);
    rest.remove_prefix(text.size());
    return trim(text);
  }

  /// What has been taken since the cursor was at `start`.
  std::string_view since(std::string_view start) const { return trim(start.substr(0, rest.data() - start.data())); }

  template <class ParseItem>
  void sequence(char open, char close, std::string_view what, ParseItem parse_item) {
    expect(open, what);
    while (!accept(close)) {
      if (rest.empty() || rest.starts_with(','))
        expect(close, what);
      parse_item();
      if (!accept(',')) {
        expect(close, what);
        return;
      }
    }
  }
};

} // namespace devs
