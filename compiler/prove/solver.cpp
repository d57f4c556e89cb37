#include "prove/solver.h"

#include <fmt/format.h>
#include <z3.h>

#include <algorithm>
#include <span>
#include <string_view>

namespace devsc::prove {
namespace {

constexpr unsigned effort_per_question = 60'000, effort_per_joint_question = 200'000;

/// The terms and all below them, operands first.
std::vector<Term> cone_of(const Terms& terms, std::span<const Term> roots) {
  std::vector<bool> seen(terms.size());
  std::vector<Term> found(roots.begin(), roots.end());
  for (std::size_t next = 0; next < found.size(); ++next) {
    const Node& node = terms[found[next]];
    for (const Term operand : std::span(node.operands).first(node.arity)) {
      if (!seen[static_cast<std::size_t>(operand)])
        found.push_back(operand);
      seen[static_cast<std::size_t>(operand)] = true;
    }
  }
  std::ranges::sort(found);
  return found;
}

} // namespace

class Solver::Session {
public:
  Session() {
    Z3_config config = Z3_mk_config();
    context_ = Z3_mk_context_rc(config);
    Z3_del_config(config);
    start_solver();
    // Running out of effort in the middle of a call is reported as an error, which must not end the compiler.
    Z3_set_error_handler(context_, nullptr);
  }
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() {
    forget_terms();
    Z3_solver_dec_ref(context_, solver_);
    Z3_del_context(context_);
  }

  void forget_terms() {
    forget_model();
    for (Z3_ast ast : held_)
      Z3_dec_ref(context_, ast);
    held_.clear();
    translated_.clear();
    numbers_.clear();
  }

  /// Begins a question about these formulas.
  void open(const Terms& terms, std::span<const Term> formulas) {
    limit_effort(formulas.size() == 1 ? effort_per_question : effort_per_joint_question);
    Z3_solver_push(context_, solver_);
    for (const Term term : cone_of(terms, formulas)) {
      const Node& node = terms[term];
      Z3_ast ast = translate(terms, term);
      if (node.kind == Node::Kind::Unknown && node.interval) {
        Z3_solver_assert(context_, solver_, hold(Z3_mk_ge(context_, ast, number(node.interval->low))));
        Z3_solver_assert(context_, solver_, hold(Z3_mk_le(context_, ast, number(node.interval->high))));
      }
    }
  }

  /// Whether any of the formulas can be true. Each time within a question, they must be among those of the time before.
  Answer ask_any(std::span<const Term> formulas) {
    forget_model();
    std::vector<Z3_ast> asts;
    for (const Term formula : formulas)
      asts.push_back(translated_.at(formula));
    Z3_solver_assert(context_, solver_,
                     asts.size() == 1 ? asts[0] : hold(Z3_mk_or(context_, asts.size(), asts.data())));
    const Z3_lbool result = Z3_solver_check(context_, solver_);
    if (result != Z3_L_TRUE)
      return result == Z3_L_FALSE ? Answer::Impossible : Answer::Undecided;
    model_ = Z3_solver_get_model(context_, solver_);
    if (!model_)
      return Answer::Undecided;
    Z3_model_inc_ref(context_, model_);
    return Answer::Possible;
  }

  void close(Answer last) {
    if (last != Answer::Undecided)
      return Z3_solver_pop(context_, solver_, 1);
    // Nothing of a search that was cut short may be left to colour the next answer.
    Z3_solver_dec_ref(context_, solver_);
    start_solver();
  }

  std::int64_t value_of(const Terms& terms, Term root) {
    if (!translated_.contains(root))
      for (const Term term : cone_of(terms, {&root, 1}))
        translate(terms, term);
    Z3_ast result = nullptr;
    std::int64_t value = 0;
    if (!Z3_model_eval(context_, model_, translate(terms, root), true, &result))
      return value;
    hold(result);
    if (terms[root].is_formula)
      return Z3_get_bool_value(context_, result) == Z3_L_TRUE ? 1 : 0;
    Z3_get_numeral_int64(context_, result, &value);
    return value;
  }

  std::int64_t effort_spent() {
    Z3_stats stats = Z3_solver_get_statistics(context_, solver_);
    Z3_stats_inc_ref(context_, stats);
    std::int64_t spent = 0;
    for (unsigned i = 0; i < Z3_stats_size(context_, stats); ++i)
      if (std::string_view(Z3_stats_get_key(context_, stats, i)) == "rlimit count")
        spent = Z3_stats_get_uint_value(context_, stats, i);
    Z3_stats_dec_ref(context_, stats);
    return spent;
  }

private:
  void start_solver() {
    solver_ = Z3_mk_simple_solver(context_);
    Z3_solver_inc_ref(context_, solver_);
    Z3_params params = Z3_mk_params(context_);
    Z3_params_inc_ref(context_, params);
    // The simplex engine: the newer one hands products to a procedure that the resource limit does not bound.
    Z3_params_set_uint(context_, params, Z3_mk_string_symbol(context_, "arith.solver"), 2);
    Z3_params_set_uint(context_, params, Z3_mk_string_symbol(context_, "arith.nl.rounds"), 16);
    Z3_params_set_bool(context_, params, Z3_mk_string_symbol(context_, "ctrl_c"), false);
    Z3_solver_set_params(context_, solver_, params);
    Z3_params_dec_ref(context_, params);
  }

  void limit_effort(unsigned effort) { Z3_update_param_value(context_, "rlimit", std::to_string(effort).c_str()); }

  void forget_model() {
    if (model_)
      Z3_model_dec_ref(context_, model_);
    model_ = nullptr;
  }

  Z3_ast hold(Z3_ast ast) {
    Z3_inc_ref(context_, ast);
    return held_.emplace_back(ast);
  }

  Z3_sort sort(bool is_formula) { return is_formula ? Z3_mk_bool_sort(context_) : Z3_mk_int_sort(context_); }

  Z3_ast number(Wide value) {
    Z3_ast& ast = numbers_[value];
    if (!ast)
      ast = hold(Z3_mk_numeral(context_, fmt::to_string(value).c_str(), sort(false)));
    return ast;
  }

  Z3_ast make(const Node& node, const std::array<Z3_ast, 3>& operands) {
    const auto [a, b, c] = operands;
    switch (node.kind) {
    case Node::Kind::Truth:
      return node.value != 0 ? Z3_mk_true(context_) : Z3_mk_false(context_);
    case Node::Kind::Number:
      return number(node.value);
    case Node::Kind::Unknown: {
      const std::array domain{sort(false), sort(false)};
      Z3_func_decl function = Z3_mk_func_decl(context_, Z3_mk_int_symbol(context_, static_cast<int>(node.value)),
                                              node.arity, domain.data(), sort(node.is_formula));
      return Z3_mk_app(context_, function, node.arity, operands.data());
    }
    case Node::Kind::Not:
      return Z3_mk_not(context_, a);
    case Node::Kind::And:
      return Z3_mk_and(context_, 2, operands.data());
    case Node::Kind::Or:
      return Z3_mk_or(context_, 2, operands.data());
    case Node::Kind::Choice:
      return Z3_mk_ite(context_, a, b, c);
    case Node::Kind::Equal:
      return Z3_mk_eq(context_, a, b);
    case Node::Kind::AtMost:
      return Z3_mk_le(context_, a, b);
    case Node::Kind::Add:
      return Z3_mk_add(context_, 2, operands.data());
    case Node::Kind::Multiply:
      return Z3_mk_mul(context_, 2, operands.data());
    case Node::Kind::Quotient:
      return Z3_mk_div(context_, a, b);
    case Node::Kind::Remainder:
      break;
    }
    return Z3_mk_mod(context_, a, b);
  }

  /// The term's operands must have been translated.
  Z3_ast translate(const Terms& terms, Term term) {
    Z3_ast& ast = translated_[term];
    if (!ast) {
      const Node& node = terms[term];
      std::array<Z3_ast, 3> operands{};
      for (std::size_t i = 0; i < node.arity; ++i)
        operands.at(i) = translated_.at(node.operands.at(i));
      ast = hold(make(node, operands));
    }
    return ast;
  }

  Z3_context context_;
  Z3_solver solver_ = nullptr;
  Z3_model model_ = nullptr;
  std::map<Term, Z3_ast> translated_;
  std::map<Wide, Z3_ast> numbers_;
  std::vector<Z3_ast> held_;
};

Solver::Solver() = default;
Solver::~Solver() = default;

void Solver::begin(const Terms& terms, std::int64_t effort) {
  terms_ = &terms;
  limit_ = spent_ + effort;
  if (session_)
    session_->forget_terms();
}

Solver::Session& Solver::session() {
  if (!session_)
    session_ = std::make_unique<Session>();
  return *session_;
}

Answer Solver::ask(Term formula) {
  if (formula == never)
    return Answer::Impossible;
  if (spent_ >= limit_)
    return Answer::Undecided;
  session().open(*terms_, {&formula, 1});
  const Answer answer = session_->ask_any({&formula, 1});
  session_->close(answer);
  spent_ = session_->effort_spent();
  return answer;
}

/// Takes out the formulas that turn out to be possible, and answers for all the rest.
Answer Solver::ask_together(std::vector<Term>& formulas) {
  session().open(*terms_, formulas);
  Answer answer = Answer::Undecided;
  do {
    answer = session_->ask_any(formulas);
    spent_ = session_->effort_spent();
  } while (answer == Answer::Possible && std::erase_if(formulas, [&](Term each) { return value_of(each) != 0; }) != 0 &&
           !formulas.empty() && spent_ < limit_);
  session_->close(answer);
  return answer;
}

std::set<Term> Solver::refuted_among(const std::set<Term>& formulas) {
  std::set<Term> refuted;
  std::vector<Term> left;
  for (const Term formula : formulas) {
    if (formula == never)
      refuted.insert(formula);
    else
      left.push_back(formula);
  }
  const std::int64_t effort = limit_ - spent_;
  const bool are_all_refuted = left.size() > 1 && effort > 0 && ask_together(left) == Answer::Impossible;
  limit_ = spent_ + effort; // one hard formula must not cost the others their proofs
  for (const Term formula : left)
    if (are_all_refuted || refutes(formula))
      refuted.insert(formula);
  return refuted;
}

std::int64_t Solver::value_of(Term term) { return session_->value_of(*terms_, term); }

} // namespace devsc::prove
