#include "parse/characters.h"

#include "parse/codes.h"
#include "parse/limits.h"
#include "source/unicode.h"

#include <array>
#include <fmt/core.h>

namespace devsc::parse {
namespace {

struct Lookalike {
  std::u32string_view characters;
  std::string_view plain;
};

constexpr auto lookalikes = std::to_array<Lookalike>(
    {{U"−–—‐‑", "-"}, {U"→⟶", "->"},      {U"⇒", "=>"},  {U"≤", "<="}, {U"≥", ">="}, {U"≠", "!="}, {U"×·∗", "*"},
     {U"÷", "/"},     {U"∞", "inf"},      {U"∧&", "&&"}, {U"∨", "||"}, {U"¬", "!"},  {U"∈", "in"}, {U"∂", "δ"},
     {U"…", ".."},    {U"\u037E；", ";"}, {U"，", ","},  {U"：", ":"}, {U"（", "("}, {U"）", ")"}});

bool is_unusual_space(char32_t value) {
  return (value >= 0x2000 && value <= 0x200F) ||
         std::u32string_view(U"\u00A0\u00AD\u2028\u2029\u202F\u205F\u2060\u3000\uFEFF").find(value) !=
             std::u32string_view::npos;
}

bool looks_like_utf16(std::string_view text) {
  return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") ||
         text.substr(0, 2).find('\0') != std::string_view::npos;
}

void advise_on_character(source::Diagnostic& error, const Token& token, char32_t value) {
  for (const Lookalike& lookalike : lookalikes)
    if (lookalike.characters.find(value) != std::u32string_view::npos)
      error.with_fix(fmt::format("write `{}`", lookalike.plain), token.span, std::string(lookalike.plain));
  if (value == U'#')
    error.with_fix("a comment starts with `//`", token.span, "//");
  else if (value == U'^')
    error.with_help("write `pow(x, y)` for a power, or `bit_xor(x, y)`");
  else if (std::u32string_view(U"'‘’“”„").find(value) != std::u32string_view::npos)
    error.with_fix("a string stands between straight double quotes: `\"`", token.span, "\"");
}

} // namespace

bool check_readable(const source::SourceFile& file, source::FileId id, Reporter& reporter) {
  const std::string_view text = file.text();
  if (text.size() > limits::source_bytes) {
    reporter
        .error(codes::source_too_large, {id},
               fmt::format("this file is larger than {} MiB", limits::source_bytes >> 20U))
        .with_help("split it with `import`, or pass large data as `--set name=@table.csv`");
    return false;
  }
  if (looks_like_utf16(text)) {
    reporter.error(codes::not_utf8, {id}, "this file is not UTF-8: it looks like UTF-16").with_help("save it as UTF-8");
    return false;
  }
  for (std::uint32_t offset = 0; offset < text.size();) {
    const auto next = source::decode_utf8(text.substr(offset));
    if (!next) {
      reporter.error(codes::not_utf8, {id, offset, offset + 1}, "this file is not UTF-8")
          .with_label(
              fmt::format("the byte 0x{:02X} is from another encoding", static_cast<unsigned char>(text[offset])))
          .with_help("save it as UTF-8");
      return false;
    }
    offset += next->size;
  }
  return true;
}

bool report_character(const Token& token, Reporter& reporter) {
  const char32_t value = source::decode_or_replace(token.text).value;
  const std::string number = fmt::format("U+{:04X}", static_cast<std::uint32_t>(value));
  if (is_unusual_space(value)) {
    reporter
        .error(codes::unexpected_character, token.span,
               fmt::format("{} ({}) cannot stand in code",
                           value == 0xA0 ? "a no-break space" : "an invisible character", number))
        .with_fix("type an ordinary space; text pasted from a PDF or a web page often has these", token.span, " ");
    return true;
  }
  const bool is_control = value < U' ' || (value >= 0x7F && value < 0xA0) || (value >= 0x202A && value <= 0x202E);
  const std::string shown = is_control ? number : fmt::format("`{}`", token.text);
  const std::string detail = value > 0x7F && !is_control ? fmt::format(" ({})", number) : "";
  advise_on_character(
      reporter.error(codes::unexpected_character, token.span, fmt::format("unexpected character {}{}", shown, detail)),
      token, value);
  return false;
}

} // namespace devsc::parse
