#include "parse/process_words.h"

#include <DevsParser.h>

namespace devsc::parse {
namespace {

using Word = devs_grammar::DevsParser;

/// What a pair of braces holds.
enum class Contents : std::uint8_t {
  Declarations,
  Sections,
  Items,
  Statements,
  StatementArms,
  ValueArms,
  Fields,
  Type
};

/// The declaration, section, item or statement that is being read.
struct Entry {
  std::size_t head = 0; ///< The type of its first word; 0 before that.
  std::size_t brackets = 0;
  std::size_t matches = 0; ///< Those `match`es whose `{` is still to come.
  bool has_key = false;
  bool has_arrow = false; ///< It is a coupling, whose sender has ended.
  bool has_loop = false;
  bool follows_operand = false; ///< Kept only after the arrow, where a receiver counts as one.
};

struct Level {
  Contents contents{};
  bool in_process = false;
  bool follows_try = false; ///< The last entry was a `try` or an arm of one.
  Entry entry;
};

bool is_one_of(std::size_t type, std::initializer_list<std::size_t> types) {
  return std::ranges::find(types, type) != types.end();
}

bool is_operator_word(const Token& token) { return token.is_any({"is", "implies"}); }

/// Whether a statement whose first word is followed by this is an assignment or a method call.
bool continues_place(const Token& token) { return token.is_any({".", "[", "=", "+=", "-=", "*=", "/="}); }

class Classifier {
public:
  explicit Classifier(const Tokens& tokens) : tokens_(tokens) { types_.reserve(tokens.size()); }

  std::vector<std::size_t> run() {
    for (; at_ < tokens_.size(); ++at_) {
      if (lacks_semicolon())
        end_entry();
      types_.push_back(classify(tokens_[at_].grammar_type));
      follow(types_.back());
    }
    return std::move(types_);
  }

private:
  [[nodiscard]] const Token& ahead(std::size_t count) const {
    return tokens_[std::min(at_ + count, tokens_.size() - 1)];
  }
  [[nodiscard]] std::size_t previous_type() const { return at_ == 0 ? 0 : types_[at_ - 1]; }
  [[nodiscard]] const Level& level() const { return levels_.back(); }
  [[nodiscard]] bool name_follows() const { return ahead(1).kind == TokenKind::Name; }
  [[nodiscard]] bool starts_statement() const {
    return level().contents == Contents::Statements && level().entry.head == 0;
  }

  /// Whether this word starts a line after an operand, and so can only start a new entry.
  [[nodiscard]] bool lacks_semicolon() const {
    const Token& token = tokens_[at_];
    return at_ > 0 && token.line != tokens_[at_ - 1].line && level().entry.brackets == 0 &&
           is_one_of(previous_type(), {Word::Identifier, Word::Number, Word::String, Word::RightParen,
                                       Word::RightBracket, Word::True, Word::False, Word::Inf}) &&
           (token.kind == TokenKind::Name || token.kind == TokenKind::Reserved) && !is_operator_word(token) &&
           !token.is_any({"in", "as", "by", "weight"}) && !starts_clause();
  }

  [[nodiscard]] bool follows_arrow() const { return level().entry.has_arrow && level().entry.brackets == 0; }

  /// Whether this is the `for` or `after` of a coupling, rather than a name or the start of the next item.
  [[nodiscard]] bool starts_clause() const {
    if (!follows_arrow())
      return false;
    if (tokens_[at_].is("after"))
      return level().entry.follows_operand && !ahead(1).is_any({".", "->"});
    if (!tokens_[at_].is("for"))
      return false;
    std::size_t count = 1;
    while (ahead(count).kind != TokenKind::End && !ahead(count).is_any({";", "{", "}", "for", "match"}))
      ++count;
    return tokens_[at_].line == tokens_[at_ - 1].line || !ahead(count).is("{");
  }

  [[nodiscard]] bool starts_item() const { return level().contents == Contents::Items && level().entry.head == 0; }

  [[nodiscard]] bool starts_receiver() const {
    return follows_arrow() && !level().entry.has_loop && is_one_of(previous_type(), {Word::Arrow, Word::Comma});
  }

  [[nodiscard]] bool family_follows() const { return name_follows() && !ahead(1).is_any({"when", "after"}); }

  /// Whether `name[key]:` follows.
  [[nodiscard]] bool declares_family() const {
    if (!starts_item() || !ahead(2).is("[") || ahead(4).is("in"))
      return false;
    std::size_t count = 3;
    for (int depth = 1; depth > 0; ++count) {
      if (ahead(count).kind == TokenKind::End || ahead(count).is_any({";", "component"}))
        return false;
      depth += static_cast<int>(ahead(count).is("[")) - static_cast<int>(ahead(count).is("]"));
    }
    return ahead(count).is(":");
  }

  [[nodiscard]] std::size_t classify(std::size_t type) const {
    if (type == Word::When && starts_arm())
      return Word::WhenArm;
    if (type == Word::Component && declares_family())
      return Word::FamilyComponent;
    if (type == Word::For && starts_clause())
      return Word::ReceiversFor;
    // This relies on the order of the rules in DevsLexer.g4.
    const bool is_process_word = type >= Word::Process && type < Word::Identifier;
    return !is_process_word || is_keyword(type) ? type : std::size_t{Word::Identifier};
  }

  [[nodiscard]] bool is_keyword(std::size_t type) const {
    const Entry& entry = level().entry;
    switch (type) {
    case Word::Background:
      return starts_section() && (level().contents == Contents::Sections || ahead(1).is("process"));
    case Word::Process:
    case Word::Resource:
    case Word::Der:
    case Word::Tolerance:
      return starts_section();
    case Word::Start:
    case Word::Seize:
    case Word::Release:
      return starts_statement() && name_follows();
    case Word::Receive:
      return name_follows() && (starts_statement() || starts_value());
    case Word::Wait:
      return starts_statement() && (level().in_process ? !continues_place(ahead(1)) : duration_follows());
    case Word::Until:
      return previous_type() == Word::Wait;
    case Word::By:
      return entry.head == Word::Seize && !entry.has_key && entry.brackets == 0 &&
             !is_one_of(previous_type(), {Word::Seize, Word::Comma});
    case Word::Any:
      return is_one_of(entry.head, {Word::Seize, Word::Release}) && !entry.has_key && entry.brackets == 1 &&
             previous_type() == Word::LeftBracket && name_follows() &&
             (!is_operator_word(ahead(1)) || ahead(2).is("in"));
    case Word::After:
      return starts_arm() || starts_clause();
    case Word::New:
      return (starts_item() || starts_receiver()) && family_follows();
    case Word::Delete:
      return starts_receiver() && family_follows();
    case Word::Preempted:
      return starts_arm() && ahead(1).is("{");
    default: // `try` and `together`
      return starts_statement() && ahead(1).is("{");
    }
  }

  [[nodiscard]] bool starts_section() const {
    const Contents contents = level().contents;
    const bool is_misplaced = (contents == Contents::Declarations || contents == Contents::Items) && name_follows();
    return level().entry.head == 0 && (contents == Contents::Sections || is_misplaced);
  }

  [[nodiscard]] bool starts_arm() const {
    return level().follows_try && starts_statement() && !continues_place(ahead(1));
  }

  [[nodiscard]] bool starts_value() const {
    return level().contents == Contents::Statements && previous_type() == Word::Assign &&
           (level().in_process || !is_operator_word(ahead(1)));
  }

  [[nodiscard]] bool duration_follows() const {
    const Token& next = ahead(1);
    return next.line == tokens_[at_].line && (name_follows() || next.kind == TokenKind::Number ||
                                              next.is_any({"inf", "match"}) || (next.is("-") && !ahead(2).is("-")));
  }

  /// A word that comes after an operand is an operator or the like, and any other is a name.
  [[nodiscard]] bool ends_operand(std::size_t type) const {
    if (tokens_[at_].kind == TokenKind::Name)
      return !level().entry.follows_operand && !is_one_of(type, {Word::New, Word::Delete});
    return is_one_of(
        type, {Word::Number, Word::String, Word::RightParen, Word::RightBracket, Word::True, Word::False, Word::Inf});
  }

  void follow(std::size_t type) {
    Entry& entry = levels_.back().entry;
    if (entry.head == 0 && !is_one_of(type, {Word::Private, Word::Classic, Word::Background}))
      entry.head = type;
    entry.follows_operand = ends_operand(type);
    switch (type) {
    case Word::Arrow:
      entry.has_arrow = level().contents == Contents::Items;
      break;
    case Word::ReceiversFor:
      entry.has_loop = true;
      break;
    case Word::LeftParen:
    case Word::LeftBracket:
      ++entry.brackets;
      break;
    case Word::RightParen:
    case Word::RightBracket:
      entry.brackets -= std::min<std::size_t>(entry.brackets, 1);
      break;
    case Word::Match:
      ++entry.matches;
      break;
    case Word::By:
      entry.has_key = true;
      break;
    case Word::Semicolon:
      end_entry();
      break;
    case Word::LeftBrace:
      open_level();
      break;
    case Word::RightBrace:
      close_level();
      break;
    default:
      break;
    }
  }

  void end_entry() {
    Level& current = levels_.back();
    current.follows_try = is_one_of(current.entry.head, {Word::Try, Word::After, Word::WhenArm, Word::Preempted});
    current.entry = {};
  }

  void open_level() {
    Level& outer = levels_.back();
    const Level inner{contents_of_brace(), outer.in_process || outer.entry.head == Word::Process};
    outer.entry.matches -= std::min<std::size_t>(outer.entry.matches, 1);
    levels_.push_back(inner);
  }

  void close_level() {
    if (levels_.size() == 1)
      return;
    const Contents closed = level().contents;
    levels_.pop_back();
    if (closed != Contents::ValueArms && closed != Contents::Type)
      end_entry();
    else
      levels_.back().entry.follows_operand = true;
  }

  [[nodiscard]] Contents contents_of_brace() const {
    using enum Contents;
    const Entry& entry = level().entry;
    if (entry.matches > 0)
      return entry.matches == 1 && entry.head == Word::Match && level().contents == Statements ? StatementArms
                                                                                               : ValueArms;
    if (is_one_of(previous_type(),
                  {Word::Colon, Word::Less, Word::Comma, Word::Arrow, Word::Assign, Word::LeftBracket}))
      return Type;
    if (is_one_of(entry.head, {Word::Fn, Word::Process}))
      return Statements;
    switch (level().contents) {
    case Declarations:
      if (entry.head == Word::Atomic)
        return Sections;
      return entry.head == Word::Coupled ? Items : Fields;
    case Sections:
      return is_one_of(entry.head, {Word::Inputs, Word::Outputs, Word::State}) ? Fields : Statements;
    case Items:
      return is_one_of(entry.head, {Word::Inputs, Word::Outputs}) ? Fields : Items;
    case Statements:
    case StatementArms:
      return Statements;
    case ValueArms:
    case Fields:
    case Type:
      break;
    }
    return Type;
  }

  const Tokens& tokens_;
  std::size_t at_ = 0;
  std::vector<std::size_t> types_;
  std::vector<Level> levels_{1};
};

} // namespace

std::vector<std::size_t> types_in_context(const Tokens& tokens) { return Classifier(tokens).run(); }

} // namespace devsc::parse
