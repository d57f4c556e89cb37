#include "format/format.h"

#include "format/breaks.h"
#include "parse/parse.h"
#include "source/unicode.h"

namespace devsc::format {
namespace {

constexpr std::size_t margin = 120;
constexpr std::size_t block_indent = 2;
constexpr std::size_t continuation_indent = 4;

/// The column after `text`, when it starts at `column`.
std::size_t advance(std::size_t column, std::string_view text) {
  const std::size_t line_end = text.find_last_of("\r\n");
  return line_end == std::string_view::npos ? column + source::display_width(text)
                                            : source::display_width(text.substr(line_end + 1));
}

/// The spaces before a piece that does not start its line.
std::size_t gap_before(const Piece& piece, std::size_t column) {
  return std::max(piece.column, column + (piece.spaced ? 1 : 0)) - column;
}

/// Writes the pieces line by line, indenting each and breaking those that are too long.
class Writer {
public:
  Writer(Pieces pieces, std::string_view line_end) : pieces_(std::move(pieces)), line_end_(line_end) {}

  std::string run() {
    for (std::size_t begin = 0; begin < pieces_.size();) {
      const std::size_t indent = indent_of(pieces_[begin]);
      LongLine line = measure(begin, indent);
      while (line.overflow < line.end && break_line(pieces_, line))
        line = measure(begin, indent);
      write_line(begin, line.end, indent);
      begin = line.end;
    }
    return std::move(out_);
  }

private:
  /// The file, or a bracket that is open.
  struct Level {
    std::size_t closer_indent = 0;
    std::size_t indent = 0;
    bool is_aligned = false;      ///< Its first element follows the bracket, and the others line up below that.
    bool inside_entry = false;    ///< A statement or element has begun and not ended.
    std::size_t entry_indent = 0; ///< Of the line on which that began.
  };

  [[nodiscard]] std::size_t indent_of(const Piece& first) const {
    const Level& level = levels_.back();
    if (first.closes_group())
      return level.closer_indent;
    const bool continues = level.inside_entry && !level.is_aligned && !first.is("{");
    return level.indent + (continues ? continuation_indent : 0);
  }

  /// Comments may pass the margin.
  [[nodiscard]] LongLine measure(std::size_t begin, std::size_t indent) const {
    LongLine line{begin, begin + 1, begin + 1};
    while (line.end < pieces_.size() && pieces_[line.end].line_breaks == 0)
      ++line.end;
    for (std::size_t column = advance(indent, pieces_[begin].text); line.overflow < line.end; ++line.overflow) {
      const Piece& piece = pieces_[line.overflow];
      column = advance(column + gap_before(piece, column), piece.text);
      if (column > margin && !piece.is_comment())
        break;
    }
    return line;
  }

  void write_line(std::size_t begin, std::size_t end, std::size_t indent) {
    if (pieces_[begin].line_breaks > 1)
      out_ += line_end_;
    std::size_t column = 0;
    for (std::size_t at = begin; at < end; ++at) {
      const std::size_t gap = at == begin ? indent : gap_before(pieces_[at], column);
      out_.append(gap, ' ').append(pieces_[at].text);
      column = advance(column + gap, pieces_[at].text);
      if (!pieces_[at].is_comment())
        follow(at, indent, column);
    }
    out_ += line_end_;
  }

  [[nodiscard]] bool code_follows_on_line(std::size_t at) const {
    for (++at; at < pieces_.size() && pieces_[at].line_breaks == 0; ++at)
      if (!pieces_[at].is_comment())
        return true;
    return false;
  }

  /// Keeps the levels up to date with a piece of code that ends at `column`.
  void follow(std::size_t at, std::size_t line_indent, std::size_t column) {
    const Piece& piece = pieces_[at];
    if (piece.closes_group())
      levels_.pop_back();
    Level& level = levels_.back();
    if (!level.inside_entry)
      level.entry_indent = line_indent;
    level.inside_entry = !piece.ends_statement() && (!piece.is(",") || piece.role == parse::TokenRole::Infix);
    if (!piece.opens_group())
      return;
    const std::size_t base = piece.role == parse::TokenRole::BlockBrace ? level.entry_indent : line_indent;
    const bool is_aligned = !piece.is("{") && code_follows_on_line(at);
    levels_.push_back({base, is_aligned ? column : base + block_indent, is_aligned});
  }

  Pieces pieces_;
  std::string_view line_end_;
  std::vector<Level> levels_{1};
  std::string out_;
};

} // namespace

std::optional<std::string> format_file(const source::SourceSet& sources, source::FileId file,
                                       source::Diagnostics& diagnostics, Spelling spelling) {
  const auto tokens = parse::parse_tokens(sources, file, diagnostics);
  if (!tokens)
    return std::nullopt;
  const source::SourceFile& input = sources.file(file);
  Pieces pieces = make_pieces(input, *tokens, spelling);
  settle_breaks(pieces);
  const bool uses_crlf = input.line_count() > 1 && input.text().substr(0, input.line_start(2)).ends_with("\r\n");
  const std::string mark(input.text().substr(0, input.line_start(1)));
  return mark + Writer(std::move(pieces), uses_crlf ? "\r\n" : "\n").run();
}

} // namespace devsc::format
