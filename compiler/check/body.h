#pragma once

#include "check/context.h"

namespace devsc::check {

/// The type that the surroundings of an expression would like. It settles what literals, variants and `[]` mean, but
/// converts nothing. The error type stands for a wish that cannot be known, and silences complaints about them.
using Hint = std::optional<TypeId>;

enum class LocalRole : std::uint8_t { Parameter, Let, Var, LoopVariable, Message, PayloadField, HeldValue, MemberKey };

/// The function that is being built, and the names that are visible at this point of it.
class Body {
public:
  struct Local {
    std::string name;
    std::uint32_t index = 0;
    LocalRole role{};
    std::string doc;
  };
  using Locals = std::vector<Local>;
  struct Component {
    syntax::Name name;
    std::optional<ir::ComponentId> id; ///< none if its declaration is wrong
    std::string doc;
  };

  /// A `for key in family` of a coupled model.
  struct MemberLoop {
    ir::ComponentId family{};
    std::uint32_t key = 0; ///< a local
  };

  /// The names declared while it lives end with it.
  class Scope {
  public:
    /// `revealed` were declared in an earlier scope, and are visible again in this one.
    explicit Scope(Body& body, const Locals& revealed = {});
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

    /// Those that have been declared in it.
    Locals locals() const;

  private:
    Body& body_;
    Nested nested_;
    std::size_t outer_start_, component_count_;
  };

  Body(const Environment& environment, ir::Function& function, Site site);
  /// Sees the names that `other` sees now. `function` must have the same locals.
  Body(const Body& other, ir::Function& function);

  const Environment& environment;
  Context& context;
  ir::Program& program;
  ir::Types& types;
  ir::Function& function;
  Site site;
  int loop_depth = 0;
  std::vector<Component> components;
  std::vector<MemberLoop> member_loops; ///< those around this point, the outermost first
  /// The innermost arm of a `try` around this point, which declares `elapsed` and `remaining`.
  const ir::Stmt* arm = nullptr;
  /// The `receive` or call of a process that has been done before the statement that it is part of, and its result.
  std::pair<const syntax::Expr*, std::uint32_t> awaited;

  Diagnostic& error(source::Code code, Span span, std::string message) const;
  std::string_view text(Span span) const { return context.sources.text(span); }

  /// An expression of the error type is always an Op::Error.
  ExprId make(Op op, TypeId type, Span span, std::vector<ExprId> operands = {}, std::int64_t value = 0) const;
  ExprId invalid(Span span) const { return make(Op::Error, ir::error_type, span); }
  ExprId integer(std::int64_t value, TypeId type, Span span) const { return make(Op::Integer, type, span, {}, value); }
  ExprId read_local(std::uint32_t index, Span span) const;
  /// Another expression like `leaf`, which has no operands.
  ExprId repeat_leaf(ExprId leaf, Span span) const;
  StmtId statement(StmtKind kind, Span span, std::vector<ExprId> operands = {}, std::uint32_t value = 0) const;
  StmtId act(ir::Act what, Span span, std::vector<ExprId> operands = {}, std::uint32_t value = 0) const;
  /// Adds to the block a local that holds the value, and gives its number.
  std::uint32_t hold(ExprId value, ir::Block& into);
  StmtId invalid_statement(Span span) const { return statement(StmtKind::Evaluate, span, {invalid(span)}); }

  ir::Expr& operator[](ExprId id) const { return program.exprs[id]; }
  TypeId type_of(ExprId id) const { return program.exprs[id].type; }
  TypeKind kind_of(ExprId id) const { return types.kind(type_of(id)); }
  bool failed(ExprId id) const { return type_of(id) == ir::error_type; }

  std::uint32_t declare(const syntax::Name& name, TypeId type, LocalRole role, const std::string& doc = "");
  std::uint32_t temporary(TypeId type, Span span);
  const Local* find_local(std::string_view name) const;
  const Local* find_local(std::uint32_t index) const;
  const Component* find_component(std::string_view name) const;
  const std::vector<Local>& locals() const { return locals_; }
  void record(Span use, const Local& local) const;

  /// Has the effects of `code` judged, later, by the rules of `rules`.
  ExprId restricted(ExprId code, Site rules, std::uint32_t first_unset_field = UINT32_MAX) const;

private:
  std::vector<Local> locals_;
  std::size_t scope_start_ = 0;
};

/// Adds a function whose body `build` makes when it is needed.
FunctionId define_function(const Environment& environment, std::string name, Span span, TypeId result, Site site,
                           std::function<void(Body&)> build);

/// Makes the first `count` slots the parameters of the function.
void declare_parameters(Body& body, const std::vector<Slot>& slots, std::size_t count);

} // namespace devsc::check
