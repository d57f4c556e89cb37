#include "segment/distribution_syntax.h"

#include "random/distribution.h"

#include <utility>

namespace devs {
namespace {

class TermParser {
public:
  explicit TermParser(TextCursor& cursor) : cursor_(cursor) {}

  DistributionTerm sum() { return chain("+-", &TermParser::product); }

private:
  using Shape = DistributionTerm::Shape;

  DistributionTerm product() { return chain("*", &TermParser::factor); }

  DistributionTerm chain(std::string_view signs, DistributionTerm (TermParser::*operand)()) {
    const std::string_view start = cursor_.rest;
    DistributionTerm left = (this->*operand)();
    for (cursor_.rest = trim(cursor_.rest); cursor_.rest.substr(0, 1).find_first_of(signs) == 0;
         cursor_.rest = trim(cursor_.rest)) {
      count_mark();
      DistributionTerm both{.shape = Shape::Call, .name = cursor_.take(1)};
      both.parts.push_back(std::move(left));
      both.parts.push_back((this->*operand)());
      both.text = cursor_.since(start);
      left = std::move(both);
    }
    return left;
  }

  DistributionTerm factor() {
    const std::string_view start = cursor_.rest = trim(cursor_.rest);
    DistributionTerm term{.name = cursor_.take(word_size(start))};
    if (term.name.empty() && cursor_.accept('(')) {
      count_mark();
      term = sum();
      cursor_.expect(')', "a distribution");
    } else if (term.name.empty() && cursor_.rest.starts_with('[')) {
      term.shape = Shape::List;
      cursor_.sequence('[', ']', "a list", [&] { term.parts.push_back({.text = cursor_.token(ends_of_item)}); });
    } else if (cursor_.rest.starts_with('(')) {
      count_mark();
      term.shape = Shape::Call;
      cursor_.sequence('(', ')', term.name, [&] { term.parts.push_back(argument()); });
    }
    if (term.text.empty())
      term.text = cursor_.since(start);
    return term;
  }

  DistributionTerm argument() {
    TextCursor ahead = cursor_;
    std::string_view label = ahead.token(",]}):([");
    if (!looks_numeric(label) && ahead.accept(':'))
      cursor_ = ahead;
    else
      label = {};
    DistributionTerm term = sum();
    term.label = label;
    return term;
  }

  /// Of the name or scalar at the start. A sign is part of it if it comes first, or in an exponent.
  static std::size_t word_size(std::string_view text) {
    const auto is_own_sign = [&](std::size_t at) {
      return (text[at] == '+' || text[at] == '-') &&
             (at == 0 || (looks_numeric(text) && (text[at - 1] == 'e' || text[at - 1] == 'E')));
    };
    constexpr std::string_view ends = "+-*([,]})";
    std::size_t end = text.find_first_of(ends);
    while (end != std::string_view::npos && is_own_sign(end))
      end = text.find_first_of(ends, end + 1);
    return end;
  }

  /// Bounds the depth of the terms, with room for the deepest distribution and its brackets.
  void count_mark() {
    constexpr int most_marks = 4 * deepest_derivation;
    if (++marks_ > most_marks)
      throw BadInput("a distribution is limited to " + std::to_string(most_marks) + " operators and parentheses");
  }

  TextCursor& cursor_;
  int marks_ = 0;
};

} // namespace

DistributionTerm parse_distribution(TextCursor& cursor) { return TermParser(cursor).sum(); }

} // namespace devs
