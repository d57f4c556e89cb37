#include "golden/case.h"

#include "golden/lines.h"

#include <charconv>
#include <fmt/core.h>
#include <optional>

namespace devsc::golden {
namespace {

constexpr std::string_view blanks = " \t";

std::string_view trimmed(std::string_view text) {
  const auto first = text.find_first_not_of(blanks);
  return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::optional<std::uint32_t> whole_number(std::string_view text) {
  std::uint32_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc{} && end == text.end() ? std::optional(value) : std::nullopt;
}

/// Splits and unquotes as a shell does, and expands nothing.
std::vector<std::string> split_words(std::string_view text, std::uint32_t line) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (quote == 0 && blanks.find(c) != std::string_view::npos) {
      in_word = false;
      continue;
    }
    if (!in_word)
      words.emplace_back();
    in_word = true;
    const char next = i + 1 < text.size() ? text[i + 1] : '\0';
    if (c == '\\' && next != 0 && (quote == 0 || (quote == '"' && (next == '"' || next == '\\'))))
      words.back() += text[++i];
    else if (quote == 0 && (c == '"' || c == '\''))
      quote = c;
    else if (quote != 0 && c == quote)
      quote = 0;
    else
      words.back() += c;
  }
  if (quote != 0)
    throw Mismatch(line, fmt::format("the quote {} is not closed", quote));
  return words;
}

/// What follows `// name:` on a line that starts with it.
std::optional<std::string_view> directive(std::string_view text, std::string_view name) {
  const std::string lead = fmt::format("// {}:", name);
  return text.starts_with(lead) ? std::optional(trimmed(text.substr(lead.size()))) : std::nullopt;
}

Run read_run(std::string_view text, std::uint32_t line) {
  constexpr std::string_view joined = "--top=";
  Run run{.line = line};
  const auto words = split_words(text, line);
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (word->starts_with(joined))
      run.top = word->substr(joined.size());
    else if (*word == "--top")
      run.top = word + 1 == words.end() ? "" : *++word;
    else
      run.options.push_back(*word);
  }
  if (run.top == "")
    throw Mismatch(line, "--top needs the name of a model");
  return run;
}

Run& last_run(Case& test, std::uint32_t line) {
  if (test.runs.empty())
    throw Mismatch(line, "this directive must come after a `// run:` line");
  return test.runs.back();
}

/// A line may have several, each of which ends where the next begins.
void read_expected_remarks(Case& test, std::string_view text, std::uint32_t line) {
  const auto next = [&](std::size_t from) {
    return std::min(text.find("// error:", from), text.find("// warning:", from));
  };
  for (auto at = next(0); at != std::string_view::npos; at = next(at + 1)) {
    const auto written = text.substr(at, next(at + 1) - at);
    test.remarks.push_back(
        {line, written.starts_with("// error:"), std::string(trimmed(written.substr(written.find(':') + 1)))});
  }
}

/// Takes `:number` off the end of a location.
std::optional<std::uint32_t> pop_number(std::string_view& location) {
  const auto colon = location.rfind(':');
  if (colon == std::string_view::npos)
    return std::nullopt;
  const auto number = whole_number(location.substr(colon + 1));
  location = location.substr(0, colon);
  return number;
}

} // namespace

Case read_case(std::string text) {
  Case test;
  std::uint32_t line = 0;
  for (const auto& whole : split_lines(std::move(text))) {
    ++line;
    const auto content = trimmed(whole);
    if (const auto options = directive(content, "run")) {
      test.runs.push_back(read_run(*options, line));
    } else if (const auto written = directive(content, "exit")) {
      const auto status = whole_number(*written);
      if (!status || *status > 255)
        throw Mismatch(line, fmt::format("`{}` is not an exit status", *written));
      last_run(test, line).status = static_cast<int>(*status);
    } else if (const auto wanted = directive(content, "stderr")) {
      last_run(test, line).error_texts.emplace_back(*wanted);
    } else {
      read_expected_remarks(test, content, line);
    }
  }
  return test;
}

std::vector<Remark> read_remarks(std::string errors, std::string_view name) {
  std::vector<Remark> remarks;
  for (const std::string_view text : split_lines(std::move(errors))) {
    const auto error = text.find(": error: ");
    const auto end = std::min(error, text.find(": warning: "));
    if (end == std::string_view::npos)
      continue;
    auto file = text.substr(0, end);
    const auto column = pop_number(file);
    const auto line = pop_number(file);
    const bool is_quoted_source = file != name && file.find(" | ") != std::string_view::npos;
    if (column && line && !is_quoted_source)
      remarks.push_back(
          {file == name ? *line : 0, end == error, std::string(text.substr(text.find(' ', end + 2) + 1))});
  }
  return remarks;
}

} // namespace devsc::golden
