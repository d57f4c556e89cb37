// Edits a model token by token, so that most results still parse and many pass the checker.

#include "parse/token.h"

#include <array>
#include <iterator>
#include <random>
#include <sstream>
#include <string>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t capacity);

namespace {

using devsc::parse::Token;
using devsc::parse::TokenKind;

// Words of one family can stand for each other. In a template `$` is the old text, and `@` any name of the file.
constexpr std::array families{
    "+ - * / % ??",
    "== != < <= > is",
    "&& || implies",
    "= += -= *= /=",
    ".. ..<",
    "let var",
    "break continue return keep",
    "δint δcon δext λ s0",
    "X Y S",
    "seize release",
    "after when",
    "new delete",
    "capacity busy waiting",
    "now elapsed remaining inf",
    ("min max div pow atan2 bit_and shift_left repeat uniform normal erlang uniform_int hypot split join empirical "
     "beta "
     "binomial pareto"),
    "abs sqrt floor round str len draw exponential bernoulli poisson discrete geometric",
    "sum sorted ordinal trim parse asin acos atan sinh cosh tanh log2 log10 erf",
    "clamp slice",
    "fn model process",
    "push remove contains record get",
    "pop pop_front pop_back top top_key first_key clear",
    ("int real time bool string 0..3 -5..300 1.. list<int> list<string> map<int,real> heap<time,int> dist<time> {a,b} "
     "int? 0..3? string? list<int?> list<int>?")};
constexpr const char* values =
    R"(0 1 -1 2 255 256 4294967296 9223372036854775807 0.5 1e308 1ns 3s inf now elapsed true none )"
    R"("" "text" [] [1,2] [1:2] [[]] draw(uniform_int(0,3)) draw(exponential(1s)))";
constexpr const char* expression_templates =
    "(-$) (!$) [$] [$][0] [$:@] [$,@] (true?$:@) (@==@?$:$) ($+@) ($*@) min($,@) str($) len($) draw($) repeat($,2) "
    "@($) @[$] $.@ $[0] $.pop_front() list<$> map<int,$> heap<$,$> $? ($?\?@) (@?\?$) ($==none) @.get($) sum([$]) "
    "(parse(str($))?\?$) @(@,_)";
constexpr std::array spaced_expression_templates{"($ is @)",
                                                 "[$ for each in 0..<2]",
                                                 "[each for each in $]",
                                                 "[$ for key, each in @ if key == @]",
                                                 "sum([$ for each in @])",
                                                 "match $ { @(each) => each, _ => @ }",
                                                 "@(each: $)"};
constexpr std::array statement_templates{"if true { $ }",
                                         "if @ == @ { $ } else { $ }",
                                         "for each in 0..<2 { $ }",
                                         "for each in @ { $ }",
                                         "while true { $ }",
                                         "if let each = @ { $ }",
                                         "if let each = @.get(0) { $ } else { $ }",
                                         "match @ { @(each, _) => { $ } _ => {} }",
                                         "private $",
                                         "export $",
                                         "$ watch indexed[each in @] = @;",
                                         "$ tally counted[@];",
                                         "match @ { _ => { $ } }",
                                         "$ print(@, @);",
                                         "$ return;",
                                         "let copy = @; $",
                                         "var copy = [@]; $",
                                         "$ @ = @;",
                                         "illegal \"x\"; $",
                                         "$ keep;",
                                         "$ stop();",
                                         "$ invariant @ == @;",
                                         "$ watch seen = @;",
                                         "$ watch weighed = @ weight @;",
                                         "$ idle = @ == @;",
                                         "$ der @ = @;",
                                         "$ der @[each in 0..<2] = @;",
                                         "$ tolerance relative: @, absolute: @;",
                                         "$ wait until @ < @;",
                                         "$ requires @ == @;",
                                         "start @(); $",
                                         "$ start @(@);",
                                         "$ wait 1s;",
                                         "$ wait @;",
                                         "$ wait until @ == @;",
                                         "$ receive @;",
                                         "let item = receive @; $",
                                         "seize @; $",
                                         "seize @, @(2) by @ { $ }",
                                         "seize @[any each in 0..<2] { $ }",
                                         "$ release @;",
                                         "$ release @[@](1);",
                                         "try { $ } after 1s {}",
                                         "try { $ } when @ == @ { $ }",
                                         "try { seize @ by 2 { $ } } preempted { print(remaining); }",
                                         "together { $ }",
                                         "$ together { for each in 0..<2 { @(); } }",
                                         "process spawned() { $ }",
                                         "background $",
                                         "$ resource units = 1;",
                                         "$ resource units[each in 0..<2] = @;",
                                         "component members[int]: @; $",
                                         "$ new @[@]();",
                                         "$ @.@(each) -> new @[each](@) after 1s;",
                                         "$ @.@ -> delete @[each] for each in @ when @.contains(each);",
                                         "for each in @ { @[each].@ -> @[each].@ after @; $ }",
                                         "$ $",
                                         ""};

std::vector<std::string> words_of(const char* text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

class Mutator {
public:
  Mutator(std::string_view text, unsigned seed) : text_(text), random_(seed) {
    tokens_ = devsc::parse::tokenize(sources_, sources_.add("", std::string(text)));
    std::erase_if(tokens_, [](const Token& token) { return token.kind == TokenKind::Comment; });
  }

  /// Nothing if the chosen edit has no place in this text.
  std::optional<std::string> mutate() {
    const std::size_t at = below(tokens_.size());
    const Token& token = tokens_[at];
    if (token.is_any({";", "{", "}"}))
      return mutate_statement(at + 1);
    if (token.opens())
      return replaced(group_at(at), group_at(any_token([&](const Token& other) { return other.is(token.text); })));
    for (const char* family : families)
      if (const auto words = words_of(family); std::ranges::count(words, token.text) != 0)
        return replaced(token.text, any_of(words));
    if (token.kind != TokenKind::Name && token.kind != TokenKind::Number && token.kind != TokenKind::String)
      return std::nullopt;
    switch (below(4)) {
    case 0:
      return replaced(token.text, token.kind == TokenKind::Name ? any_name() : any_of(words_of(values)));
    case 1:
      return replaced(token.text, any_of(words_of(values)));
    case 2:
      return replaced(token.text, filled(any_of(spaced_expression_templates), token.text));
    default:
      return replaced(token.text, filled(any_of(words_of(expression_templates)), token.text));
    }
  }

private:
  std::size_t below(std::size_t count) { return random_() % count; }
  std::string any_of(const auto& choices) { return choices[below(choices.size())]; }

  /// The last token, which is empty, if none fits.
  std::size_t any_token(auto fits) {
    const std::size_t start = below(tokens_.size());
    for (std::size_t offset = 0; offset < tokens_.size(); ++offset)
      if (const std::size_t at = (start + offset) % tokens_.size(); fits(tokens_[at]))
        return at;
    return tokens_.size() - 1;
  }

  std::string any_name() {
    return std::string(tokens_[any_token([](const Token& token) { return token.kind == TokenKind::Name; })].text);
  }

  /// From a token to the first that `ends` it outside brackets; empty if there is none.
  std::string_view stretch(std::size_t first, auto ends) const {
    int depth = 0;
    for (std::size_t at = first; at < tokens_.size() && depth >= 0; ++at) {
      depth += static_cast<int>(tokens_[at].opens()) - static_cast<int>(tokens_[at].closes());
      if (depth == 0 && ends(tokens_[at]))
        return {tokens_[first].text.begin(), tokens_[at].text.end()};
    }
    return {};
  }

  std::string_view group_at(std::size_t first) const {
    return stretch(first, [](const Token& token) { return token.closes(); });
  }

  std::string_view statement_at(std::size_t first) const {
    return stretch(first, [](const Token& token) { return token.is_any({";", "}"}); });
  }

  std::optional<std::string> mutate_statement(std::size_t first) {
    const std::string_view old = statement_at(first);
    if (below(3) != 0)
      return replaced(old, filled(any_of(statement_templates), old));
    const std::size_t other = any_token([](const Token& token) { return token.is_any({";", "{"}); }) + 1;
    return replaced(old, std::string(statement_at(other)).append(old));
  }

  std::string filled(std::string_view pattern, std::string_view old) {
    std::string text;
    for (const char c : pattern)
      text += c == '$' ? std::string(old) : c == '@' ? any_name() : std::string(1, c);
    return text;
  }

  /// `old` is a view of the tokens' text.
  std::optional<std::string> replaced(std::string_view old, std::string_view with) const {
    if (old.empty())
      return std::nullopt;
    return std::string(text_).replace(old.data() - sources_.file({}).text().data(), old.size(), with);
  }

  std::string_view text_;
  std::minstd_rand random_;
  devsc::source::SourceSet sources_;
  devsc::parse::Tokens tokens_;
};

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t capacity, unsigned seed) {
  constexpr unsigned one_in_bytes = 6, tries = 8;
  if (seed % one_in_bytes != 0) {
    Mutator mutator({data, size}, seed);
    for (unsigned attempt = 0; attempt < tries; ++attempt)
      if (const auto text = mutator.mutate(); text && text->size() <= capacity)
        return text->copy(data, capacity);
  }
  return LLVMFuzzerMutate(data, size, capacity);
}
