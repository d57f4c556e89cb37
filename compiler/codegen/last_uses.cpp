#include "codegen/last_uses.h"

#include "codegen/facts.h"
#include "ir/footprint.h"
#include "ir/walk.h"

#include <algorithm>
#include <ranges>

namespace devsc::codegen {

using ir::Op;
using ir::StmtKind;

/// Goes through a function from its end to its start.
class LastUseFinder::Scan {
public:
  Scan(LastUseFinder& finder, const ir::Function& function, const std::set<std::uint32_t>& taken_parameters)
      : finder_(finder), program_(finder.program_), function_(function) {
    for (const std::uint32_t parameter : taken_parameters)
      declare(parameter);
    ir::walk(
        program_, function.body,
        {.on_expr = [&](ir::ExprId, const ir::Expr& expr) { declare_if(expr.op == Op::Bind, expr.value); },
         .on_stmt = [&](ir::StmtId, const ir::Stmt& stmt) { declare_if(stmt.kind == StmtKind::Declare, stmt.value); }});
    at_exit_ = dead_;
    scan(function.body);
    for (const std::uint32_t parameter : taken_parameters)
      release_at_start(function.body, dead_among(local_blocks(parameter)));
  }

  /// Its `taken_parameters` are those that were worth taking.
  LastUses found;

private:
  /// Whether the reader of a value keeps it, and so needs a reference of its own.
  enum class Use : std::uint8_t { Looks, Keeps };

  struct Loop {
    DeadPlaces at_start, at_end;
  };

  std::vector<Access> local_blocks(std::uint32_t local) {
    return blocks_of(finder_.types_, {.root = {.index = local}}, function_.locals[local].type);
  }
  std::vector<Access> blocks(ir::ExprId place) {
    return blocks_of(finder_.types_, access_of(program_, place), program_.exprs[place].type);
  }

  void declare(std::uint32_t local) { dead_.assign({.root = {.index = local}}, local_blocks(local)); }
  void declare_if(bool is_declared, std::int64_t local) {
    if (is_declared)
      declare(static_cast<std::uint32_t>(local));
  }

  bool is_walked(Variable variable) const { return std::ranges::find(walked_, variable) != walked_.end(); }

  std::vector<Access> dead_among(std::vector<Access> accesses) const {
    std::erase_if(accesses, [&](const Access& access) { return !dead_.accesses().contains(access); });
    return accesses;
  }

  static std::vector<Access> dying(const DeadPlaces& before, const DeadPlaces& after) {
    std::vector<Access> accesses;
    std::ranges::set_difference(after.accesses(), before.accesses(), std::back_inserter(accesses));
    return accesses;
  }

  void release_at_start(std::span<const ir::StmtId> rest, const std::vector<Access>& accesses) {
    for (const Access& access : accesses)
      if (!rest.empty() && !access.root.is_member && !access.has_keys() && !is_walked(access.root))
        found.releases[rest.front()].push_back(access);
  }

  void scan(const ir::Block& block) {
    for (std::size_t at = block.size(); at-- != 0;) {
      const ir::Stmt& stmt = program_.stmts[block[at]];
      const std::span rest = std::span(block).subspan(at + 1);
      if (stmt.kind == StmtKind::If || is_loop(stmt)) {
        const DeadPlaces after = dead_;
        stmt.kind == StmtKind::If ? scan_if(stmt) : scan_loop(block[at]);
        release_at_start(rest, dying(dead_, after));
      } else {
        scan_simple(stmt, rest);
      }
    }
  }

  /// After `illegal` nothing is read, so it need not keep anything alive.
  void scan_simple(const ir::Stmt& stmt, std::span<const ir::StmtId> rest) {
    if (stmt.kind == StmtKind::Assign)
      return scan_assign(stmt.operands[0], stmt.operands[1], rest);
    if (stmt.kind == StmtKind::Declare) {
      release_at_start(rest, dead_among(local_blocks(stmt.value)));
      declare(stmt.value);
    } else if (stmt.kind == StmtKind::Break || stmt.kind == StmtKind::Continue) {
      dead_ = stmt.kind == StmtKind::Break ? loops_.back().at_end : loops_.back().at_start;
    } else if (stmt.kind == StmtKind::Return || stmt.kind == StmtKind::Keep) {
      dead_ = at_exit_;
    }
    read_all(stmt.operands, stmt.kind == StmtKind::Declare || stmt.kind == StmtKind::Return ? Use::Keeps : Use::Looks);
  }

  void scan_assign(ir::ExprId place, ir::ExprId value, std::span<const ir::StmtId> rest) {
    const Access access = access_of(program_, place);
    release_at_start(rest, dead_among(blocks(place)));
    // Its keys are evaluated before the value, which may change what they are read from.
    if (contains_op(program_, value, Op::Current) || (access.has_keys() && may_mutate(program_, value)))
      change(access);
    else
      dead_.assign(access, blocks(place));
    read(value, Use::Keeps);
    read_keys(place);
  }

  void scan_if(const ir::Stmt& stmt) {
    const auto [then, otherwise] = branch([&] { scan(stmt.body); }, [&] { scan(stmt.otherwise); });
    release_at_start(stmt.body, dying(dead_, then));
    release_at_start(stmt.otherwise, dying(dead_, otherwise));
    read(stmt.operands[0], Use::Looks);
  }

  /// Gives what is dead at the start of each.
  template <class First, class Second>
  std::pair<DeadPlaces, DeadPlaces> branch(First first, Second second) {
    DeadPlaces after = dead_;
    first();
    DeadPlaces at_first = std::exchange(dead_, std::move(after));
    second();
    std::pair starts(std::move(at_first), dead_);
    dead_.keep_common(starts.first);
    return starts;
  }

  /// Whatever the loop mentions is taken to be needed by its next round, which saves going round again.
  void scan_loop(ir::StmtId id) {
    const ir::Stmt& loop = program_.stmts[id];
    const DeadPlaces at_end = dead_;
    use_all_in(loop.body);
    if (loop.kind == StmtKind::While)
      use_all_in(loop.operands[0]);
    const bool is_steady = loop.kind == StmtKind::ForEach && is_unchanged(loop.operands[0], loop.body);
    if (is_steady) {
      found.steady_loops.insert(id);
      walked_.push_back(access_of(program_, loop.operands[0]).root);
    }
    loops_.push_back({.at_start = dead_, .at_end = at_end});
    scan(loop.body);
    dead_ = loops_.back().at_start;
    loops_.pop_back();
    read_all(loop.operands, Use::Looks);
    if (is_steady)
      walked_.pop_back();
  }

  template <class Code>
  void use_all_in(const Code& code) {
    std::set<std::int64_t> declared;
    const auto on_expr = [&](ir::ExprId, const ir::Expr& expr) {
      if (expr.op == Op::Bind)
        declared.insert(expr.value);
      else if (expr.op == Op::Call)
        call(expr);
      else if (expr.op == Op::Member || (expr.op == Op::Local && !declared.contains(expr.value)))
        dead_.use({.is_member = expr.op == Op::Member, .index = static_cast<std::uint32_t>(expr.value)});
    };
    const auto on_stmt = [&](ir::StmtId, const ir::Stmt& stmt) {
      if (stmt.kind == StmtKind::Declare)
        declared.insert(stmt.value);
      else if (stmt.kind == StmtKind::Return || stmt.kind == StmtKind::Keep)
        dead_.keep_common(at_exit_);
    };
    ir::walk(program_, code, {on_expr, on_stmt});
  }

  bool is_unchanged(ir::ExprId collection, const ir::Block& body) const {
    if (!is_place(program_, collection))
      return false;
    const Variable root = access_of(program_, collection).root;
    return std::ranges::none_of(ir::footprint(program_, body).changed_places,
                                [&](ir::ExprId place) { return access_of(program_, place).root == root; });
  }

  void change(const Access& place) {
    dead_.read(place);
    dead_.change_key(place.root);
  }

  void call(const ir::Expr& expr) {
    const auto callee = static_cast<ir::FunctionId>(expr.value);
    if (program_.functions[callee].model && !dead_.accesses().empty())
      for (const std::uint32_t member : finder_.members_used_by(callee))
        dead_.use({.is_member = true, .index = member});
  }

  static Use use_of_operands(const ir::Expr& expr) {
    return ir::has(expr.op, ir::trait::keeps) ? Use::Keeps : Use::Looks;
  }

  void read_all(std::span<const ir::ExprId> ids, Use use) {
    for (const ir::ExprId id : std::views::reverse(ids))
      read(id, use);
  }

  void read(ir::ExprId id, Use use) {
    const ir::Expr& expr = program_.exprs[id];
    const std::span operands(expr.operands);
    if (is_place(program_, id))
      return read_place(id, use);
    if (ir::changes_place(expr.op)) {
      change(access_of(program_, operands[0]));
      read_all(operands.subspan(1), use_of_operands(expr));
      return read_keys(operands[0]);
    }
    switch (expr.op) {
    case Op::And:
    case Op::Or:
    case Op::Conditional:
      branch([&] { read(operands[1], Use::Keeps); }, [&] { read_all(operands.subspan(2), Use::Keeps); });
      return read(operands[0], Use::Looks);
    case Op::Bind:
      read(operands[1], Use::Keeps);
      declare(static_cast<std::uint32_t>(expr.value));
      return read(operands[0], Use::Keeps);
    case Op::Do:
      // What it reads from outside stays where it is, since an operand before it may have borrowed that.
      use_all_in(id);
      read(operands[0], Use::Keeps);
      return scan(expr.body);
    case Op::Call:
      return read_call(expr);
    case Op::Add:
      read(operands[1], Use::Looks);
      return read(operands[0], Use::Keeps);
    case Op::CheckRange:
      return read(operands[0], use);
    default:
      read_all(operands, use_of_operands(expr));
    }
  }

  void read_call(const ir::Expr& expr) {
    call(expr);
    const std::set<std::uint32_t>& taken = finder_.of(static_cast<ir::FunctionId>(expr.value)).taken_parameters;
    for (std::size_t index = expr.operands.size(); index-- != 0;)
      read(expr.operands[index], taken.contains(index) ? Use::Keeps : Use::Looks);
  }

  void read_keys(ir::ExprId place) {
    for (const ir::Expr* expr = &program_.exprs[place]; !expr->operands.empty();
         expr = &program_.exprs[expr->operands[0]])
      read_all(std::span(expr->operands).subspan(1), Use::Looks);
  }

  /// A local is moved even to be looked at, since it is then released at once.
  void read_place(ir::ExprId id, Use use) {
    const Access access = access_of(program_, id);
    ir::ExprId holder = id; // what is left without the keys
    while (access_of(program_, holder).has_keys())
      holder = program_.exprs[holder].operands[0];
    const auto may_move = [&](ir::ExprId place) { return !is_walked(access.root) && dead_.has_all(blocks(place)); };

    if (use == Use::Keeps && holder != id && may_move(id))
      found.moves.insert(id);
    read_keys(id);
    if ((!access.root.is_member || (use == Use::Keeps && holder == id)) && may_move(holder))
      found.moves.insert(holder);
    if (use == Use::Keeps && !access.root.is_member && access.root.index < function_.parameter_count &&
        found.moves.contains(id))
      found.taken_parameters.insert(access.root.index);
    dead_.read(access);
  }

  LastUseFinder& finder_;
  const ir::Program& program_;
  const ir::Function& function_;
  DeadPlaces dead_, at_exit_;
  std::vector<Loop> loops_;
  std::vector<Variable> walked_; ///< what the steady loops around this point borrow from
};

const LastUses& LastUseFinder::of(ir::FunctionId id) {
  const auto [entry, is_new] = found_.try_emplace(id);
  LastUses& uses = entry->second;
  if (!is_new)
    return uses;
  // It first tries taking every parameter, which is also what a recursive call sees.
  const ir::Function& function = program_.functions[id];
  for (std::uint32_t index = 0; index < function.parameter_count && !sections_.contains(id); ++index)
    if (types_.layout(function.locals[index].type).managed)
      uses.taken_parameters.insert(index);
  LastUses found = Scan(*this, function, uses.taken_parameters).found;
  if (found.taken_parameters != uses.taken_parameters) {
    uses.taken_parameters = found.taken_parameters;
    found = Scan(*this, function, uses.taken_parameters).found;
    found.taken_parameters = uses.taken_parameters;
  }
  return uses = std::move(found);
}

const std::set<std::uint32_t>& LastUseFinder::members_used_by(ir::FunctionId function) {
  const auto [entry, is_new] = members_used_.try_emplace(function);
  if (is_new)
    entry->second = ir::footprint(program_, program_.functions[function].body).members;
  return entry->second;
}

} // namespace devsc::codegen
