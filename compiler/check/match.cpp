#include "check/match.h"

#include "check/constants.h"
#include "check/expressions.h"
#include "check/patterns.h"
#include "check/peers.h"
#include "check/statements.h"
#include "check/type_rules.h"
#include "check/wording.h"
#include <algorithm>

namespace devsc::check {
namespace {

/// For a pattern that names no variant with a payload: no field has it.
constexpr std::uint32_t no_variant = ir::every_variant - 1;

/// Turns patterns into tests of the subject, and keeps count of the values that they cover.
class Matcher {
public:
  Matcher(Body& body, const syntax::Expr& subject)
      : body_(body), subject_(check_value(body, subject)), type_(body.type_of(subject_)), span_(subject.span) {
    if (type_ != ir::error_type && !is_scalar(body.types.kind(type_)) && !has_payloads()) {
      body.error(codes::bad_pattern, span_, fmt::format("`match` cannot choose on a `{}`", body.types.name(type_)))
          .with_note("it takes an enum, a bool, a number, a time or a string")
          .with_help(body.types.is_optional(type_) ? "take the value of an optional with `if let` or `??`" : "");
      type_ = ir::error_type;
    }
    sound_ = type_ != ir::error_type;
    // Every test comes before any arm, so a variable can be read again for each.
    if (body[subject_].op != Op::Local && body[subject_].op != Op::Member)
      holder_ = body.temporary(type_, span_);
  }

  ExprId subject() const { return subject_; }
  /// The local that must be given the subject before the tests.
  std::optional<std::uint32_t> holder() const { return holder_; }

  /// What each arm binds, once `tests` has been called.
  const PayloadNames& names(std::size_t arm) const { return names_[arm]; }

  /// The test of each arm that can be reached, of which the last is needless. Empty after an error.
  template <class Arms>
  std::vector<ExprId> tests(const Arms& arms, Span span) {
    std::size_t pattern_count = 0;
    for (const auto& arm : arms)
      pattern_count += arm.patterns.size();
    if (!few_enough(body_.environment, pattern_count, "patterns in one `match`", span_)) {
      names_.resize(arms.size());
      return {};
    }
    std::vector<ExprId> found;
    for (const auto& arm : arms) {
      const bool reachable = !has_wildcard_;
      const ExprId test = test_any(arm.patterns);
      if (reachable)
        found.push_back(test);
    }
    return sound_ && require_exhaustive(span) ? found : std::vector<ExprId>();
  }

private:
  bool has_payloads() const { return body_.types.is(type_, ir::StructForm::Variants); }
  ExprId read_subject() const {
    return holder_ ? body_.read_local(*holder_, span_) : body_.repeat_leaf(subject_, span_);
  }

  ExprId test_any(const std::vector<syntax::Pattern>& patterns) {
    std::optional<ExprId> any;
    std::vector<Variant> variants;
    for (const syntax::Pattern& pattern : patterns) {
      const ExprId test = test_one(pattern, variants.emplace_back(Variant{.tag = type_, .index = no_variant}));
      any = any ? body_.make(Op::Or, ir::bool_type, pattern.span, {*any, test}) : test;
    }
    names_.push_back(bind_payloads(body_, type_, patterns, variants, [&] { return read_subject(); }));
    sound_ &= any.has_value();
    return any ? *any : body_.invalid(span_);
  }

  ExprId test_one(const syntax::Pattern& pattern, Variant& variant) {
    bool is_new = !has_wildcard_;
    ExprId test{};
    if (pattern.value && has_payloads()) {
      variant = check_variant_name(body_, type_, *pattern.value);
      sound_ &= variant.tag != ir::error_type;
      is_new &= covered_.emplace(variant.index, 0, "").second || !sound_;
      test = test_variant(body_, read_subject(), variant, pattern.span);
    } else if (pattern.value) {
      const ExprId value = pattern_value(*pattern.value);
      sound_ &= !body_.failed(value);
      is_new &= covered_.emplace(body_[value].value, body_[value].real, body_[value].text).second || !sound_;
      test = body_.make(Op::Equal, ir::bool_type, pattern.span, {read_subject(), value});
    } else {
      has_wildcard_ = true;
      test = body_.integer(1, ir::bool_type, pattern.span);
    }
    if (!is_new)
      body_.environment.warning(codes::unreachable_pattern, pattern.span,
                                "this pattern is never chosen, because an earlier one takes its value");
    return test;
  }

  ExprId pattern_value(const syntax::Expr& written) {
    const syntax::Name* name = bare_name(written);
    if (name && body_.types.kind(type_) == TypeKind::Enum)
      if (const std::optional<Variant> variant = variant_of(body_, type_, *name))
        return body_.integer(variant->index, type_, written.span);
    const ExprId value = check_sought(body_, written, type_, "the pattern");
    if (body_.failed(value) || is_literal(body_[value]))
      return value;
    body_.error(codes::bad_pattern, written.span, "a pattern must be a variant, a literal or a constant")
        .with_help("compare with other values in an `if`");
    return body_.invalid(written.span);
  }

  /// The least and greatest values of the subject, if a `match` could list them all.
  std::optional<std::pair<std::int64_t, std::int64_t>> extent() const {
    const ir::Type& type = body_.types[type_];
    if (type.kind == TypeKind::Bool)
      return {{0, 1}};
    if (const std::vector<std::string>& variants = body_.types.variants(type_); !variants.empty())
      return {{0, std::ssize(variants) - 1}};
    if (type.low.kind == ir::Bound::Kind::Constant && type.high.kind == ir::Bound::Kind::Constant)
      return {{type.low.value, type.high.value}};
    return std::nullopt;
  }

  std::string value_text(std::int64_t value) const {
    if (type_ == ir::bool_type)
      return value == 0 ? "false" : "true";
    return body_.types.variants(type_).empty() ? std::to_string(value) : body_.types.variants(type_)[value];
  }

  bool require_exhaustive(Span span) const {
    if (has_wildcard_)
      return true;
    constexpr std::size_t most_listed = 8;
    std::vector<std::string> missing;
    const auto values = extent();
    for (std::int64_t value = values ? values->first : 0; values && missing.size() <= most_listed; ++value) {
      if (!covered_.contains({value, 0.0, ""}))
        missing.push_back(value_text(value));
      if (value == values->second)
        break;
    }
    if (values && missing.empty())
      return true;
    const bool listable = values && missing.size() <= most_listed;
    if (!body_.environment.damaged)
      body_
          .error(codes::incomplete_match, {span.file, span.begin, span_.end},
                 "this `match` does not cover " +
                     (listable ? quoted_list(missing) : fmt::format("every `{}`", body_.types.name(type_))))
          .with_help(listable ? "add an arm for each, or `_ => …` for all others" : "add `_ => …` for all others");
    return false;
  }

  Body& body_;
  ExprId subject_;
  TypeId type_;
  Span span_;
  std::optional<std::uint32_t> holder_;
  std::set<std::tuple<std::int64_t, double, std::string>> covered_;
  std::vector<PayloadNames> names_;
  bool has_wildcard_ = false;
  bool sound_ = true;
};

} // namespace

ExprId check_match(Body& body, const syntax::MatchExpr& match, Span span, Hint hint) {
  Matcher matcher(body, *match.subject);
  const std::vector<ExprId> tests = matcher.tests(match.arms, span);
  if (match.arms.empty())
    return body.invalid(span);
  std::vector<const syntax::Expr*> written;
  std::vector<Body::Locals> own_names;
  for (const syntax::MatchExprArm& arm : match.arms) {
    own_names.push_back(matcher.names(written.size()).locals);
    written.push_back(arm.value.get());
  }
  Peers arms = make_alike(body, check_peers(body, written, hint, own_names), hint, "the arms of `match`");
  for (std::size_t arm = 0; arm < written.size(); ++arm)
    for (std::size_t name = 0; name < own_names[arm].size(); ++name)
      arms.values[arm] = body.make(Op::Bind, *arms.type, written[arm]->span,
                                   {matcher.names(arm).values[name], arms.values[arm]}, own_names[arm][name].index);
  if (tests.empty())
    return body.make(Op::Error, ir::error_type, span, arms.values);
  ExprId result = arms.values[tests.size() - 1];
  for (std::size_t i = tests.size() - 1; i-- > 0;)
    result = body.make(Op::Conditional, *arms.type, span, {tests[i], arms.values[i], result});
  if (!matcher.holder())
    return result;
  return body.make(Op::Bind, body.type_of(result), span, {matcher.subject(), result}, *matcher.holder());
}

void check_match(Body& body, const syntax::MatchStmt& match, Span span, ir::Block& into) {
  Matcher matcher(body, *match.subject);
  const std::vector<ExprId> tests = matcher.tests(match.arms, span);
  std::vector<Branch> branches;
  for (std::size_t i = 0; i < match.arms.size(); ++i) {
    const auto& [locals, values] = matcher.names(i);
    const Body::Scope scope(body, locals);
    ir::Block block;
    for (std::size_t name = 0; name < locals.size(); ++name)
      block.push_back(body.statement(StmtKind::Declare, body[values[name]].span, {values[name]}, locals[name].index));
    std::ranges::copy(check_block(body, match.arms[i].body), std::back_inserter(block));
    if (i < tests.size())
      branches.push_back({tests[i], std::move(block)});
  }
  if (branches.empty()) {
    into.push_back(body.invalid_statement(span));
    return;
  }
  if (matcher.holder())
    into.push_back(body.statement(StmtKind::Declare, match.subject->span, {matcher.subject()}, *matcher.holder()));
  ir::Block otherwise = std::move(branches.back().block);
  branches.pop_back();
  add_branches(body, std::move(branches), std::move(otherwise), span, into);
}

} // namespace devsc::check
