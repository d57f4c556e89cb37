#include "golden/case.h"
#include "golden/diff.h"

#include <catch2/catch.hpp>

namespace devsc::golden {
namespace {

using Words = std::vector<std::string>;

Words counting(int first, int end) {
  Words lines;
  for (int n = first; n < end; ++n)
    lines.push_back(std::to_string(n));
  return lines;
}

TEST_CASE("options are split and unquoted as by a shell") {
  const auto options = [](const std::string& text) { return read_case("// run: " + text).runs.at(0).options; };
  CHECK(options("").empty());
  CHECK(options("a \t b") == Words{"a", "b"});
  CHECK(options(R"(--set 'x="a b"' '')") == Words{"--set", R"(x="a b")", ""});
  CHECK(options(R"(a\ b "c\"\d" 'e\'f $HOME *)") == Words{"a b", R"(c"\d)", R"(e\f)", "$HOME", "*"});
  CHECK_THROWS_WITH(options("'open"), "the quote ' is not closed");
}

TEST_CASE("directives are read through a byte-order mark and CRLF") {
  const Case test =
      read_case("\xEF\xBB\xBF// run: a\r\n  // exit: 3\r\n// stderr: x y\r\n// run:\r\nf(); // warning: w");
  REQUIRE(test.runs.size() == 2);
  CHECK(test.runs[0].options == Words{"a"});
  CHECK(test.runs[0].status == 3);
  CHECK(test.runs[0].error_texts == Words{"x y"});
  CHECK(test.runs[1].status == 0);
  REQUIRE(test.remarks.size() == 1);
  CHECK(test.remarks[0].line == 5);
  CHECK(test.remarks[0].text == "w");
  CHECK_THROWS_WITH(read_case("// run:\n// exit: three"), "`three` is not an exit status");
}

TEST_CASE("diagnostics are told from the source that they quote") {
  const auto remarks = read_remarks("my a.devs:3:1: error: first\n"
                                    " 3 | x // b.devs:1:1: error: quoted\n"
                                    "lib.devs:9:2: warning: second\n",
                                    "my a.devs");
  REQUIRE(remarks.size() == 2);
  CHECK((remarks[0].line == 3 && remarks[0].is_error && remarks[0].text == "first"));
  CHECK((remarks[1].line == 0 && !remarks[1].is_error && remarks[1].text == "second"));
}

TEST_CASE("a diff shows each change in its context") {
  const Words expected = counting(1, 21);
  Words found = expected;
  CHECK(diff(expected, found).empty());
  found.erase(found.begin());
  found.back() = "last";
  CHECK(diff(expected, found) == "-    1 | 1\n     2 | 2\n     3 | 3\n...\n"
                                 "    18 | 18\n    19 | 19\n-   20 | 20\n+   19 | last\n");
}

TEST_CASE("a diff of long texts is short and invents no change") {
  CHECK(diff(counting(0, 5000), counting(1, 5000)) == "-    1 | 0\n     2 | 1\n     3 | 2\n...\n");
  CHECK(diff(counting(0, 5000), {}).size() < 1000);
}

} // namespace
} // namespace devsc::golden
