#include "verify/instrument.h"

#include "ir/footprint.h"
#include "ir/services.h"
#include "ir/walk.h"
#include "lower/builder.h"

#include <algorithm>
#include <set>

namespace devsc::verify {
namespace {

/// Rewrites one expression or statement.
class Rewriter {
public:
  Rewriter(ir::Program& program, const Flows& flows, std::vector<Ask>& asks, ir::FunctionId function, source::Span span)
      : program_(program), flows_(flows), asks_(asks), builder_(program, program.functions[function], span),
        span_(span) {}

  void rewrite(ir::ExprId id) {
    ir::Expr expr = program_.exprs[id];
    const std::optional<ir::ExprId> replacement = replacement_of(expr, flows_.of(id));
    program_.exprs[id] = replacement ? program_.exprs[*replacement] : std::move(expr);
  }

  ir::ExprId ask(Ask::Kind kind, ir::TypeId type, ir::ExprId a, std::optional<ir::ExprId> b = {}) {
    asks_.push_back({kind, span_});
    return builder_.make(Op::Service, type, {builder_.integer(std::ssize(asks_) - 1), a, b ? *b : zero()},
                         static_cast<std::int64_t>(ir::Service::Ask));
  }

private:
  using Op = ir::Op;
  using Kind = Ask::Kind;
  using Part = std::function<ir::ExprId()>;

  ir::ExprId zero() const { return builder_.integer(0, ir::time_type); }
  ir::ExprId now() { return ask(Kind::Now, ir::time_type, builder_.make(Op::Now, ir::time_type)); }
  ir::ExprId refused(ir::ExprId value) { return after(ask(Kind::Refuse, ir::int_type, zero()), value); }

  ir::ExprId after(ir::ExprId first, ir::ExprId result) const {
    return builder_.bind(builder_.local(builder_.type_of(first)), first, result);
  }

  bool is_symbolic(Nodes nodes, ir::TypeId type) const {
    return (type == ir::time_type || !part_types(program_.types[type]).empty()) && flows_.any(nodes, Mark::Symbolic);
  }
  bool is_symbolic(ir::ExprId id) const { return is_symbolic(flows_.of(id), builder_.type_of(id)); }

  /// Nothing if `expr`, which this may change, will do.
  std::optional<ir::ExprId> replacement_of(ir::Expr& expr, Nodes result) {
    const bool is_vague = flows_.any(result, Mark::Vague);
    if (expr.op == Op::Draw)
      return ask(is_vague ? Kind::IdleDraw : Kind::Draw, expr.type, expr.operands[0]);
    if (expr.op == Op::Now)
      return is_vague ? std::nullopt : std::optional(now());
    if (expr.op == Op::Service && static_cast<ir::Service>(expr.value) == ir::Service::DueAfter && !is_vague)
      return ask(Kind::Add, ir::time_type, now(), expr.operands[0]);
    if (is_vague && ir::group_of(expr.op) == ir::Group::Arithmetic && expr.type != ir::string_type) {
      ir::ExprId nothing = builder_.make(Op::Blank, expr.type);
      for (const ir::ExprId operand : std::views::reverse(expr.operands))
        nothing = after(operand, nothing);
      return nothing;
    }
    if (std::ranges::none_of(expr.operands, [&](ir::ExprId operand) { return is_symbolic(operand); }))
      return std::nullopt;
    if (ir::group_of(expr.op) == ir::Group::Comparison)
      return is_vague ? std::nullopt : std::optional(compare(expr));
    if (ir::group_of(expr.op) == ir::Group::Arithmetic)
      return calculate(expr);
    if (expr.op == Op::NonZero)
      expr.operands[0] = ask(Kind::Zeroed, ir::time_type, expr.operands[0]);
    else if (expr.op == Op::MakeDist || expr.op == Op::Native || expr.op == Op::Term ||
             (expr.op == Op::Text && !is_vague))
      make_numbers(expr);
    else if (expr.op == Op::Lookup || expr.op == Op::Contains || expr.op == Op::Remove || expr.op == Op::Push)
      prepare_search(expr);
    return std::nullopt;
  }

  void make_numbers(ir::Expr& expr) {
    for (ir::ExprId& operand : expr.operands)
      if (is_symbolic(operand))
        operand =
            builder_.type_of(operand) == ir::time_type ? ask(Kind::Number, ir::time_type, operand) : refused(operand);
  }

  std::optional<ir::ExprId> calculate(ir::Expr& expr) {
    constexpr std::array<std::pair<Op, Kind>, 4> binary{
        {{Op::Add, Kind::Add}, {Op::Subtract, Kind::Subtract}, {Op::Min, Kind::Min}, {Op::Max, Kind::Max}}};
    for (const auto& [op, kind] : binary)
      if (expr.op == op)
        return ask(kind, ir::time_type, expr.operands[0], expr.operands[1]);
    if (expr.op == Op::Negate)
      return ask(Kind::Subtract, ir::time_type, zero(), expr.operands[0]);
    if (expr.op == Op::ScaleTime)
      return scale(expr);
    make_numbers(expr);
    return std::nullopt;
  }

  /// A factor of 1, which most jobs have as their size, leaves a time symbolic.
  ir::ExprId scale(const ir::Expr& expr) {
    const lower::Builder::Local a = builder_.local(builder_.type_of(expr.operands[0]));
    const lower::Builder::Local b = builder_.local(builder_.type_of(expr.operands[1]));
    const lower::Builder::Local& time = a.type == ir::time_type ? a : b;
    const lower::Builder::Local& factor = a.type == ir::time_type ? b : a;
    const ir::ExprId one = factor.type == ir::real_type
                               ? program_.exprs.add({.op = Op::Real, .type = ir::real_type, .span = span_, .real = 1})
                               : builder_.integer(1);
    const ir::ExprId product =
        builder_.make(Op::ScaleTime, ir::time_type, {ask(Kind::Number, ir::time_type, time), factor});
    const ir::ExprId choice =
        builder_.make(Op::Conditional, ir::time_type, {builder_.test(Op::Equal, factor, one), time, product});
    return builder_.bind(a, expr.operands[0], builder_.bind(b, expr.operands[1], choice));
  }

  ir::ExprId compare(const ir::Expr& expr) {
    const ir::TypeId type = builder_.type_of(expr.operands[0]);
    const lower::Builder::Local a = builder_.local(type), b = builder_.local(builder_.type_of(expr.operands[1]));
    const Part left = [&] { return ir::ExprId(a); }, right = [&] { return ir::ExprId(b); };
    const Compared both{left, right, flows_.of(expr.operands[0]), flows_.of(expr.operands[1]), type};
    const Compared swapped{right, left, both.b_nodes, both.a_nodes, type};
    const bool is_negated = expr.op == Op::NotEqual || expr.op == Op::Less || expr.op == Op::Greater;
    const ir::ExprId test = expr.op == Op::Equal || expr.op == Op::NotEqual      ? holds(Op::Equal, both)
                            : expr.op == Op::LessEqual || expr.op == Op::Greater ? holds(Op::LessEqual, both)
                                                                                 : holds(Op::LessEqual, swapped);
    return builder_.bind(a, expr.operands[0],
                         builder_.bind(b, expr.operands[1], is_negated ? builder_.negation(test) : test));
  }

  struct Compared {
    Part a, b;
    Nodes a_nodes, b_nodes;
    ir::TypeId type;
  };

  /// For Equal or LessEqual. Structs are compared field by field, and so tags before what they guard.
  ir::ExprId holds(Op op, const Compared& sides) {
    const ir::Type& type = program_.types[sides.type];
    if (!is_symbolic(sides.a_nodes, sides.type) && !is_symbolic(sides.b_nodes, sides.type))
      return builder_.test(op, sides.a(), sides.b());
    if (sides.type == ir::time_type)
      return ask(op == Op::Equal ? Kind::Equal : Kind::LessEqual, ir::bool_type, sides.a(), sides.b());
    if (type.kind != ir::TypeKind::Struct)
      return refused(builder_.boolean(true));
    ir::ExprId rest = builder_.boolean(true);
    for (std::uint32_t index = type.fields.size(); index-- > 0;) {
      const Compared field{[&] { return builder_.field(sides.a(), index); },
                           [&] { return builder_.field(sides.b(), index); },
                           flows_.part(sides.a_nodes, sides.type, index), flows_.part(sides.b_nodes, sides.type, index),
                           type.fields[index].type};
      rest =
          builder_.make(Op::Conditional, ir::bool_type,
                        {holds(Op::Equal, field), rest, op == Op::Equal ? builder_.boolean(false) : holds(op, field)});
    }
    return rest;
  }

  /// For an operation that may look for its second operand in its first.
  void prepare_search(ir::Expr& expr) {
    const ir::TypeId type = builder_.type_of(expr.operands[0]);
    const ir::TypeKind kind = program_.types.kind(type);
    const Nodes whole = flows_.of(expr.operands[0]), keys = flows_.part(whole, type, 0);
    ir::ExprId& sought = expr.operands[1];
    if (kind == ir::TypeKind::List || (kind == ir::TypeKind::Heap && expr.op == Op::Remove)) {
      const Nodes elements = flows_.part(whole, type, kind == ir::TypeKind::List ? 0 : 1);
      if ((expr.op == Op::Contains || kind == ir::TypeKind::Heap) &&
          (is_symbolic(sought) || is_symbolic(elements, program_.types[type].element)))
        sought = refused(sought);
    } else if (is_symbolic(keys, program_.types[type].key)) {
      const lower::Builder::Local key = builder_.local(builder_.type_of(sought));
      sought = builder_.bind(key, sought, ordered([&] { return ir::ExprId(key); }, keys, key.type));
    }
  }

  ir::ExprId ordered(const Part& key, Nodes nodes, ir::TypeId id) {
    const ir::Type& type = program_.types[id];
    if (!is_symbolic(nodes, id))
      return key();
    if (id == ir::time_type && !flows_.any(nodes, Mark::Given))
      return ask(Kind::Key, id, key());
    if (type.kind != ir::TypeKind::Struct || type.form != ir::StructForm::Plain)
      return refused(key());
    std::vector<ir::ExprId> fields;
    fields.reserve(type.fields.size());
    for (std::uint32_t index = 0; index < type.fields.size(); ++index)
      fields.push_back(ordered([&] { return builder_.field(key(), index); }, flows_.part(nodes, id, index),
                               type.fields[index].type));
    return builder_.make(Op::MakeStruct, id, std::move(fields));
  }

  ir::Program& program_;
  const Flows& flows_;
  std::vector<Ask>& asks_;
  lower::Builder builder_;
  source::Span span_;
};

/// A first `elapsed` is checked against the lifespan as a number.
void ask_for_lifespans(ir::Program& program, const Flows& flows, std::vector<Ask>& asks, const ir::Atomic& atomic) {
  bool starts_late = false;
  const auto rewrite = [&](ir::FunctionId function, ir::StmtKind kind, const auto& how) {
    std::vector<ir::StmtId> found;
    ir::walk(program, program.functions[function].body, {.on_stmt = [&](ir::StmtId id, const ir::Stmt& stmt) {
               if (stmt.kind == kind)
                 found.push_back(id);
             }});
    for (const ir::StmtId id : found)
      how(program.stmts[id].operands[0], Rewriter(program, flows, asks, function, program.stmts[id].span));
  };
  rewrite(atomic.initialize, ir::StmtKind::SetElapsed, [&](ir::ExprId& elapsed, Rewriter rewriter) {
    starts_late = true;
    if (flows.any(flows.of(elapsed), Mark::Symbolic))
      elapsed = rewriter.ask(Ask::Kind::Number, ir::time_type, elapsed);
  });
  if (atomic.time_advance && flows.any(flows.result(*atomic.time_advance), Mark::Symbolic))
    rewrite(*atomic.time_advance, ir::StmtKind::Return, [&](ir::ExprId& lifespan, Rewriter rewriter) {
      lifespan = rewriter.ask(starts_late ? Ask::Kind::Number : Ask::Kind::Lifespan, ir::time_type, lifespan);
    });
}

} // namespace

std::vector<Ask> instrument(ir::Program& program, const Flows& flows) {
  std::vector<Ask> asks;
  std::set<ir::ExprId> done;
  for (const auto& [id, function] : flows.visited())
    if (function && done.insert(id).second)
      Rewriter(program, flows, asks, *function, program.exprs[id].span).rewrite(id);
  for (const ir::ModelId model : ir::reachable_models(program, *program.top))
    if (const ir::Atomic* atomic = program.models[model].atomic())
      ask_for_lifespans(program, flows, asks, *atomic);
  return asks;
}

} // namespace devsc::verify
