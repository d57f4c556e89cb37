#include "format/breaks.h"

#include <span>

namespace devsc::format {
namespace {

using parse::TokenRole;

/// Makes the first code from `at` on start a line. A comment stays with the code before it.
void start_line(Pieces& pieces, std::size_t at) {
  while (at < pieces.size() && pieces[at].is_comment() && pieces[at].line_breaks == 0)
    ++at;
  if (at < pieces.size() && !pieces[at].pinned)
    pieces[at].line_breaks = std::max<std::size_t>(pieces[at].line_breaks, 1);
}

bool statement_follows(const Pieces& pieces, std::size_t at) {
  const auto next = std::find_if_not(pieces.begin() + static_cast<std::ptrdiff_t>(at) + 1, pieces.end(),
                                     [](const Piece& piece) { return piece.is_comment(); });
  return pieces[at].ends_statement() && next != pieces.end() && !next->continues_statement() &&
         !next->is_any({",", "}"});
}

/// Gives the inside of a group lines of its own.
void unfold(Pieces& pieces, std::size_t open) {
  const std::size_t close = pieces[open].partner;
  start_line(pieces, open + 1);
  start_line(pieces, close);
  if (statement_follows(pieces, close))
    start_line(pieces, close + 1);
}

bool belongs_on_line_before(const Piece& previous, const Piece& piece) {
  if (previous.is_comment() || previous.pinned || piece.pinned)
    return false;
  return piece.is_any({"{", ";", ","}) || (previous.is("{") && piece.is("}"));
}

/// Unfolds every pair of braces with a line break inside. Inner ones close first, so their new breaks count too.
void unfold_braces(Pieces& pieces) {
  std::size_t last_break = 0;
  for (std::size_t at = 0; at < pieces.size(); ++at) {
    if (pieces[at].line_breaks > 0)
      last_break = at;
    if (!pieces[at].is("}") || last_break <= pieces[at].partner)
      continue;
    unfold(pieces, pieces[at].partner);
    if (at + 1 < pieces.size() && pieces[at + 1].continues_statement() && !pieces[at].pinned && !pieces[at + 1].pinned)
      pieces[at + 1].line_breaks = 0;
  }
}

/// How loosely a line holds together just before this piece; 0 where it should not be broken.
int looseness(const Piece& previous, const Piece& piece) {
  if (piece.is_any({"when", "after", "weight", "by", "for", "if"}) &&
      (piece.role == TokenRole::Keyword || piece.role == TokenRole::Infix))
    return 9;
  if (previous.is(",") && !piece.closes_group() && !piece.is_comment() && !piece.is(";"))
    return 8;
  if (piece.role != TokenRole::Infix)
    return 0;
  int slack = 7;
  for (const std::string_view spellings : {"?:", "implies", "||", "&&", "??", "+-", "*/%"}) {
    if (spellings.find(piece.text) != std::string_view::npos)
      return slack;
    --slack;
  }
  return 0;
}

/// The pieces from `begin` to `end` that are in no group which lies wholly between them.
std::vector<std::size_t> outermost(const Pieces& pieces, std::size_t begin, std::size_t end) {
  std::vector<std::size_t> result;
  for (std::size_t at = begin; at < end;) {
    result.push_back(at);
    at = pieces[at].opens_group() && pieces[at].partner < end ? pieces[at].partner : at + 1;
  }
  return result;
}

class LineBreaker {
public:
  LineBreaker(Pieces& pieces, LongLine line)
      : pieces_(pieces), line_(line), outer_(outermost(pieces, line.begin, line.end)) {}

  bool run() { return between_statements() || inside_braces() || at_operator() || inside_widest_group(); }

private:
  [[nodiscard]] bool is_group(std::size_t at) const {
    return pieces_[at].opens() && pieces_[at].partner < line_.end && pieces_[at].partner > at + 1;
  }

  [[nodiscard]] bool has_broken() const {
    return std::ranges::any_of(std::span(pieces_).subspan(line_.begin + 1, line_.end - line_.begin - 1),
                               [](const Piece& piece) { return piece.line_breaks > 0; });
  }

  bool between_statements() {
    for (const std::size_t at : outer_)
      if (statement_follows(pieces_, at))
        start_line(pieces_, at + 1);
    return has_broken();
  }

  bool inside_braces() {
    for (const std::size_t at : outer_) {
      if (!is_group(at) || !pieces_[at].is("{") || pieces_[at].role == TokenRole::TypeBracket)
        continue;
      unfold(pieces_, at);
      const auto inside = outermost(pieces_, at + 1, pieces_[at].partner);
      // The arms of a `match` get a line each, and so do variants if any has a payload.
      const bool has_line_each = pieces_[at].role == TokenRole::Plain ||
                                 std::ranges::any_of(inside, [&](std::size_t inner) { return pieces_[inner].is("("); });
      for (const std::size_t inner : inside) {
        const bool ends_element = pieces_[inner].is(",") && pieces_[inner].role != TokenRole::Infix;
        if (statement_follows(pieces_, inner) || (has_line_each && ends_element))
          start_line(pieces_, inner + 1);
      }
    }
    return has_broken();
  }

  /// Takes the last joint that fits, among the loosest of the line.
  bool at_operator() {
    int loosest = 0;
    std::size_t joint = 0;
    for (const std::size_t at : outer_) {
      const int slack = at == line_.begin ? 0 : looseness(pieces_[at - 1], pieces_[at]);
      if (slack > loosest || (slack == loosest && at <= line_.overflow)) {
        loosest = slack;
        joint = at;
      }
    }
    if (loosest > 0)
      start_line(pieces_, joint);
    return loosest > 0;
  }

  bool inside_widest_group() {
    const auto width = [&](std::size_t at) { return is_group(at) ? pieces_[at].partner - at : 0; };
    const std::size_t widest = std::ranges::max(outer_, {}, width);
    if (is_group(widest))
      unfold(pieces_, widest);
    return has_broken();
  }

  Pieces& pieces_;
  LongLine line_;
  std::vector<std::size_t> outer_;
};

} // namespace

void settle_breaks(Pieces& pieces) {
  for (std::size_t at = 1; at < pieces.size(); ++at) {
    Piece& piece = pieces[at];
    if (belongs_on_line_before(pieces[at - 1], piece))
      piece.line_breaks = 0;
    else if (pieces[at - 1].opens() || piece.closes())
      piece.line_breaks = std::min<std::size_t>(piece.line_breaks, 1);
  }
  unfold_braces(pieces);
}

bool break_line(Pieces& pieces, LongLine line) { return !pieces[line.begin].pinned && LineBreaker(pieces, line).run(); }

} // namespace devsc::format
