#include "base/bad_input.h"
#include "random/stream.h"
#include "segment/scalar_reader.h"
#include "segment/value_reader.h"
#include "text/csv.h"
#include "text/format.h"
#include "trace/path_pattern.h"

#include <bit>
#include <catch2/catch.hpp>
#include <cmath>

namespace devs {
namespace {

using Catch::Contains;

constexpr std::int64_t nanoseconds = 1'000'000'000;

std::string text_of_real(double value) {
  std::string text;
  append_real(text, value);
  return text;
}

TEST_CASE("times are read and written exactly") {
  const auto [written, shortest] = GENERATE(table<const char*, const char*>({
      {"0", "0"},
      {"2.50", "2.5"},
      {".5", "0.5"},
      {"-1ns", "-0.000000001"},
      {"1e3", "1000"},
      {"1E-3", "0.001"},
      {"1.5e+1 min", "900"},
      {"1000ps", "0.000000001"},
      {"2d", "172800"},
      {"00:01:30", "90"},
      {"100:00:00.25", "360000.25"},
      {"Inf", "inf"},
      {"0e999999999999", "0"},
      {"9223372036.854775806", "9223372036.854775806"},
      {"1.000000000000000000000000000000000000000000000", "1"},
  }));
  std::string text;
  append_time(text, read_time(written, nanoseconds), nanoseconds);
  CHECK(text == shortest);
}

TEST_CASE("a bad time gets its cause") {
  const auto [written, cause] = GENERATE(table<const char*, const char*>({
      {"1ps", "whole number of ticks"},
      {"1e-999999999999", "whole number of ticks"},
      {"1.000000000000000000000000000000000000000000001", "whole number of ticks"},
      {"9223372036.854775807", "past the last tick"},
      {"1e999999999999", "past the last tick"},
      {"01:30", "h:mm:ss"},
      {"0:61:00", "not a time"},
      {"0:00:01h", "not a time"},
      {"5m", "not a time"},
      {"-inf", "not a time"},
      {"1e", "not a time"},
      {"1,5", "decimal point"},
      {"", "missing"},
  }));
  CHECK_THROWS_WITH(read_time(written, nanoseconds), Contains(cause));
}

TEST_CASE("ints are read exactly") {
  CHECK(read_int("-9223372036854775808") == INT64_MIN);
  CHECK(read_int("+010") == 10);
  CHECK(read_int("2.5e3") == 2500);
  CHECK(read_int("3.0") == 3);
  CHECK_THROWS_WITH(read_int("9223372036854775808"), Contains("too large"));
  CHECK_THROWS_WITH(read_int("1.5"), Contains("not an int"));
  CHECK_THROWS_WITH(read_int("1.000"), Contains("thousands"));
}

TEST_CASE("a decimal comma is taken unless it could separate thousands") {
  CHECK(with_decimal_point("-1,5") == "-1.5");
  CHECK(with_decimal_point("0,125") == "0.125");
  CHECK(with_decimal_point("1.234,5") == "1.234,5");
  CHECK_THROWS_AS(with_decimal_point("1,500"), BadInput);
}

TEST_CASE("reals are written as Python writes them, and read back the same") {
  for (const char* text : {"0.0", "-0.0", "0.1", "2.0", "0.0001", "9.999e-05", "9999999999999998.0", "1e+16", "5e-324",
                           "1.7976931348623157e+308", "-inf", "nan"})
    CHECK(text_of_real(read_real(text)) == text);
  Stream stream{1};
  for (int i = 0; i < 2000; ++i)
    if (const auto value = std::bit_cast<double>(stream.next()); !std::isnan(value))
      REQUIRE(read_real(text_of_real(value)) == value);
  CHECK_THROWS_WITH(read_real("1e999"), Contains("too large"));
}

TEST_CASE("a cell has quotes only if it needs them") {
  std::string row = "x,";
  append_cell(row, "a b");
  append_cell(row += ',', R"("a","")");
  CHECK(row == R"(x,a b,"""a"",""""")");
}

TEST_CASE("values are split outside quotes and brackets") {
  CHECK(split_values(R"(1, uniform(1, 2),"a\",b",[{x: 1, y: 2}])") ==
        std::vector<std::string_view>{"1", "uniform(1, 2)", R"("a\",b")", "[{x: 1, y: 2}]"});
}

TEST_CASE("a pattern covers what it names and what is below") {
  for (const char* pattern : {"*", "Life", "Life.cell", "cell[2, 3]", "*.core", "Life.cell[?,3].core", "c*l[2,*]"})
    CHECK(pattern_covers(pattern, "Life.cell[2,3].core"));
  for (const char* pattern : {"Li", "cell[2]", "core", "*.cor", "Life.cell[2,3].core.x"})
    CHECK_FALSE(pattern_covers(pattern, "Life.cell[2,3].core"));
  CHECK(pattern_covers("?기열", "Top.대기열"));
}

} // namespace
} // namespace devs
