#include "source/render.h"
#include "source/suggest.h"
#include "source/unicode.h"

#include <catch2/catch.hpp>

namespace devsc::source {
namespace {

constexpr Code some_code{"some-code"};

Span find_span(const SourceSet& sources, FileId file, std::string_view text) {
  const auto begin = static_cast<std::uint32_t>(sources.file(file).text().find(text));
  return {file, begin, begin + static_cast<std::uint32_t>(text.size())};
}

TEST_CASE("positions count code points, after any byte-order mark and line end") {
  SourceSet sources;
  const FileId file = sources.add("a.devs", "\xEF\xBB\xBFone\r\nλ two\rthree\n");
  CHECK(sources.location(find_span(sources, file, "one")) == "a.devs:1:1");
  CHECK(sources.location(find_span(sources, file, "two")) == "a.devs:2:3");
  CHECK(sources.location(find_span(sources, file, "three")) == "a.devs:3:1");
  CHECK(sources.file(file).line_text(1) == "one");
  CHECK(sources.find("a.devs") == file);
  CHECK_FALSE(sources.find("b.devs"));
}

TEST_CASE("only well-formed UTF-8 decodes") {
  for (const char32_t value : {U'a', U'λ', U'대', U'\U0001F600'}) {
    std::string text;
    append_utf8(text, value);
    CHECK(to_code_points(text) == std::u32string(1, value));
  }
  for (const char* bad : {"\x80", "\xC0\x80", "\xE9x", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xEB\x8C", "\xFF"})
    CHECK_FALSE(decode_utf8(bad));
}

TEST_CASE("a diagnostic shows its labels, notes and help under tabs and wide letters") {
  SourceSet sources;
  const FileId main = sources.add("main.devs", "first\n\n\tλ 대기 = 작업;\n");
  const FileId library = sources.add("lib.devs", "other\n");
  Diagnostics diagnostics;
  diagnostics.error(some_code, find_span(sources, main, "작업"), "wrong")
      .with_label("here")
      .with_secondary(find_span(sources, library, "other"), "imported")
      .with_secondary(find_span(sources, main, "first"), "declared")
      .with_note("one\ntwo")
      .with_help("mend it");
  CHECK(render(diagnostics, sources) == R"(main.devs:3:9: error: wrong
 1 | first
   | ----- declared
   | ...
 3 |     λ 대기 = 작업;
   |              ^^^^ here
  --> lib.devs:1:1
 1 | other
   | ----- imported
   = note: one
           two
   = help: mend it
)");
  CHECK_THAT(render(diagnostics, sources, {.colour = true}), Catch::Contains("\x1b[1;31merror:\x1b[0m"));
}

TEST_CASE("a long line is cut, and its control characters do not reach the terminal") {
  SourceSet sources;
  const FileId file = sources.add("a.devs", std::string(5000, 'a') + "\x1b!" + std::string(5000, 'b'));
  Diagnostics diagnostics;
  diagnostics.warning(some_code, find_span(sources, file, "!"), "odd");
  CHECK(render(diagnostics, sources) == "a.devs:1:5002: warning: odd\n 1 | ..." + std::string(59, 'a') + "\uFFFD!" +
                                            std::string(139, 'b') + "...\n   | " + std::string(63, ' ') + "^\n");
  CHECK_FALSE(diagnostics.has_errors());
}

TEST_CASE("diagnostics are sorted, and only exact repeats are dropped") {
  Diagnostics diagnostics;
  diagnostics.error(some_code, {{}, 5, 6}, "late");
  diagnostics.error(some_code, {{}, 1, 2}, "early");
  diagnostics.error(some_code, {{}, 5, 6}, "other");
  diagnostics.error(some_code, {{}, 5, 6}, "late");
  std::string order;
  for (const Diagnostic& diagnostic : diagnostics.sorted())
    order += diagnostic.message + " ";
  CHECK(order == "early late other ");
}

TEST_CASE("a suggestion is near, or there is none") {
  const std::vector<std::string> names{"served", "server_count", "x", "Job", "대기열"};
  CHECK(closest_name("serverd", names) == "served");
  CHECK(closest_name("sevred", names) == "served");
  CHECK(closest_name("job", names) == "Job");
  CHECK(closest_name("대기얼", names) == "대기열");
  CHECK_FALSE(closest_name("y", names));
  CHECK_FALSE(closest_name("dropped", names));
}

} // namespace
} // namespace devsc::source
