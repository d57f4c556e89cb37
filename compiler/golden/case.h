#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

/// Tests that are models, with directives in their comments and their expected output beside them.
namespace devsc::golden {

/// Why a test failed, and the line of the test that it concerns.
class Mismatch : public std::runtime_error {
public:
  Mismatch(std::uint32_t line, const std::string& message) : std::runtime_error(message), line_(line) {}

  [[nodiscard]] std::uint32_t line() const { return line_; }

private:
  std::uint32_t line_;
};

struct Run {
  std::uint32_t line = 0;
  std::optional<std::string> top;   ///< from `--top`, which is for the compiler
  std::vector<std::string> options; ///< the rest
  int status = 0;
  std::vector<std::string> error_texts;
};

/// A diagnostic that a test expects, or one that the compiler gave.
struct Remark {
  std::uint32_t line = 0; ///< 0 if it is in another file
  bool is_error = false;
  std::string text;
};

struct Case {
  std::vector<Run> runs;
  std::vector<Remark> remarks;
};

/// The directives in a source text. Throws Mismatch if one is malformed.
Case read_case(std::string text);

/// The diagnostics in what the compiler wrote to standard error about the file `name`.
std::vector<Remark> read_remarks(std::string errors, std::string_view name);

} // namespace devsc::golden
