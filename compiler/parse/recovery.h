#pragma once

#include "parse/explain.h"

#include <DevsParser.h>

namespace devsc::parse {

/// What the parser does at an error. It reports once, unwinds to the enclosing list entry (a statement, a field, a
/// section…) or block head (a condition, a signature…), and skips the rest of that.
class Recovery final : public antlr4::ANTLRErrorStrategy {
public:
  Recovery(const Tokens& tokens, Reporter& reporter) : tokens_(tokens), explainer_(tokens, reporter) {}

  /// Whether the text just before this token was cut short by an error.
  [[nodiscard]] bool failed_at(std::size_t token) const { return failures_.contains(token); }

  antlr4::Token* recoverInline(antlr4::Parser* parser) override;
  void reportError(antlr4::Parser* parser, const antlr4::RecognitionException& error) override;
  void recover(antlr4::Parser* parser, std::exception_ptr error) override;
  void sync(antlr4::Parser* parser) override;

  void reset(antlr4::Parser* /*parser*/) override {}
  void reportMatch(antlr4::Parser* /*parser*/) override {}
  bool inErrorRecoveryMode(antlr4::Parser* /*parser*/) override { return false; }

private:
  void report(antlr4::Parser& parser, std::size_t at, std::string expected);
  [[nodiscard]] bool leaves_entry(std::size_t at, std::size_t start) const;
  [[nodiscard]] std::optional<std::size_t> find_body(std::size_t start, std::size_t from) const;
  [[nodiscard]] std::size_t find_entry_end(std::size_t start, std::size_t from) const;
  void skip_entry(antlr4::Parser& parser, std::size_t start);

  const Tokens& tokens_;
  Explainer explainer_;
  std::set<std::size_t> failures_;
  std::size_t quiet_before_ = 0; ///< An error at an earlier token follows from the last one.
};

} // namespace devsc::parse
