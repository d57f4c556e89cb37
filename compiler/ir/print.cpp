#include "ir/print.h"
#include "devs/natives.h"

#include <fmt/core.h>

#include <array>
#include <utility>

namespace devsc::ir {
namespace {

std::string escaped_literal(std::string_view text) {
  std::string out = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\')
      out += {'\\', c};
    else if (static_cast<unsigned char>(c) < ' ')
      out += fmt::format("\\u{:04x}", static_cast<int>(c));
    else
      out += c;
  }
  return out + '"';
}

class Printer {
public:
  explicit Printer(const Program& program) : program_(program) {}

  std::string run() {
    line(fmt::format("ticks_per_second {}", program_.ticks_per_second));
    if (program_.top)
      line("top " + program_.models[*program_.top].full_name);
    for (std::uint32_t i = 0; i < program_.types.size(); ++i)
      print_type(TypeId{i});
    for (const Constant& constant : program_.constants)
      line(fmt::format("const {} = {}", constant.name, expr(constant.value)));
    for (const Model& model : program_.models)
      print_model(model);
    for (std::uint32_t i = 0; i < program_.functions.size(); ++i)
      print_function(FunctionId{i});
    return std::move(out_);
  }

private:
  void line(std::string_view text) { out_ += std::string(2 * indent_, ' ').append(text) + '\n'; }
  std::string type(TypeId id) const { return program_.types.name(id); }
  std::string callee(FunctionId id) const { return fmt::format("@{}.{}", index_of(id), program_.functions[id].name); }

  std::string local(std::size_t index) const {
    const bool named = function_ && index < function_->locals.size() && !function_->locals[index].name.empty();
    return named ? fmt::format("%{}.{}", index, function_->locals[index].name) : fmt::format("%{}", index);
  }

  std::string member(std::size_t index) const {
    return fmt::format("${}.{}", index, program_.models[*function_->model].atomic()->members[index].name);
  }

  std::string exprs(const std::vector<ExprId>& ids) const {
    std::string text;
    for (const ExprId id : ids)
      text += (text.empty() ? "" : ", ") + expr(id);
    return text;
  }

  /// What an operation holds besides its operands.
  std::string detail(const Expr& e) const {
    switch (e.op) {
    case Op::Bind:
      return " " + local(e.value);
    case Op::Call:
      return " " + callee(static_cast<FunctionId>(e.value));
    case Op::Field:
      return " " + program_.types[program_.exprs[e.operands[0]].type].fields[e.value].name;
    case Op::Component:
    case Op::Subcomponent:
      return " " + program_.components[static_cast<ComponentId>(e.value)].name;
    case Op::Native:
      return " " + std::string(devs::natives::signatures.at(e.value).name);
    case Op::Do:
    case Op::Comprehension:
      return " " + inline_block(e.body);
    case Op::MakeDist:
    case Op::MakeVariant:
    case Op::Bag:
    case Op::ComponentMember:
      return fmt::format(" {}", e.value);
    default:
      return "";
    }
  }

  std::string expr(ExprId id) const {
    const Expr& e = program_.exprs[id];
    switch (e.op) {
    case Op::Integer:
      return e.type == int_type ? std::to_string(e.value) : fmt::format("{}:{}", e.value, type(e.type));
    case Op::Real:
      return fmt::format("{}:real", e.real);
    case Op::String:
      return escaped_literal(e.text);
    case Op::Constant:
      return "const " + program_.constants[static_cast<ConstantId>(e.value)].name;
    case Op::Local:
      return local(e.value);
    case Op::Member:
      return member(e.value);
    default:
      return fmt::format("{}{}({}):{}", name_of(e.op), detail(e), exprs(e.operands), type(e.type));
    }
  }

  std::string endpoint(const Endpoint& end) const {
    std::string text = end.component ? program_.components[*end.component].name : "self";
    if (!end.indices.empty())
      text += "[" + exprs(end.indices) + "]";
    text += fmt::format(".{}", end.port);
    return end.port_index ? text + "[" + expr(*end.port_index) + "]" : text;
  }

  std::string receiver(const Coupling& c) const {
    if (c.action == Coupling::Action::Send)
      return endpoint(c.to) + (c.value ? "(" + expr(*c.value) + ")" : "");
    const std::string member = fmt::format("{}[{}]", program_.components[*c.to.component].name, exprs(c.to.indices));
    return c.action == Coupling::Action::New ? fmt::format("new {}({})", member, exprs(c.arguments))
                                             : "delete " + member;
  }

  std::string coupling(const Coupling& c) const {
    std::string text = fmt::format(" {}({}) -> {}", endpoint(c.from), local(c.message), receiver(c));
    if (c.delay)
      text += " after " + expr(*c.delay);
    return c.filter ? text + " when " + expr(*c.filter) : text;
  }

  std::string component(const Component& c) const {
    std::string text = " " + c.name;
    if (c.key)
      return text + fmt::format("[{}]: {}", type(*c.key), program_.models[c.model].full_name);
    for (const Dimension& d : c.dimensions)
      text += fmt::format("[{} in {} {} {}]", local(d.local), expr(d.low), d.inclusive ? ".." : "..<", expr(d.high));
    return text + fmt::format(" = {}({})", program_.models[c.model].full_name, exprs(c.arguments));
  }

  std::string detail(const Stmt& stmt) const {
    switch (stmt.kind) {
    case StmtKind::Declare:
    case StmtKind::ForBelow:
    case StmtKind::ForUpTo:
    case StmtKind::ForEach:
      return " " + local(stmt.value) + (stmt.second ? ", " + local(*stmt.second) : "") + " <-";
    case StmtKind::Emit:
    case StmtKind::Record:
    case StmtKind::SizePort:
    case StmtKind::SetBound:
      return fmt::format(" #{}", stmt.value);
    case StmtKind::Component:
      return component(program_.components[ComponentId{stmt.value}]);
    case StmtKind::Couple:
      return coupling(program_.couplings[CouplingId{stmt.value}]);
    case StmtKind::Watch:
      return stmt.second ? " " + local(*stmt.second) + " <-" : "";
    case StmtKind::Invariant:
      return stmt.second
                 ? fmt::format(" {}[{}]", program_.components[ComponentId{stmt.value}].name, local(*stmt.second))
                 : "";
    case StmtKind::New:
    case StmtKind::Select:
      return " " + program_.components[ComponentId{stmt.value}].name;
    default:
      return "";
    }
  }

  std::string heading(const Stmt& stmt) const {
    return fmt::format("{}{}{}{}", name_of(stmt.kind), detail(stmt), stmt.operands.empty() ? "" : " ",
                       exprs(stmt.operands));
  }

  std::string inline_block(const Block& block) const {
    std::string text = "{";
    for (const StmtId id : block) {
      const Stmt& stmt = program_.stmts[id];
      text += " " + heading(stmt) + (stmt.body.empty() ? ";" : " " + inline_block(stmt.body));
      text += stmt.otherwise.empty() ? "" : " else " + inline_block(stmt.otherwise);
    }
    return text + " }";
  }

  void print_block(const Block& block) {
    ++indent_;
    for (const StmtId id : block) {
      const Stmt& stmt = program_.stmts[id];
      line(heading(stmt));
      if (stmt.kind == StmtKind::Component)
        print_block(program_.components[ComponentId{stmt.value}].prelude);
      if (stmt.kind == StmtKind::Couple)
        print_block(program_.couplings[CouplingId{stmt.value}].prelude);
      print_block(stmt.body);
      if (!stmt.otherwise.empty())
        line("else");
      print_block(stmt.otherwise);
    }
    --indent_;
  }

  void print_function(FunctionId id) {
    function_ = &program_.functions[id];
    const Effects& effects = function_->effects;
    std::string header =
        fmt::format("\n{}fn {} -> {}", function_->is_extern ? "extern " : "", callee(id), type(function_->result));
    for (const auto& [has, name] : {std::pair{effects.changes_state, " changes_state"},
                                    {effects.draws, " draws"},
                                    {effects.emits, " emits"},
                                    {effects.reads_now, " reads_now"},
                                    {effects.prints, " prints"},
                                    {effects.calls_extern, " calls_extern"}})
      header += has ? name : "";
    line(header);
    for (std::size_t i = 0; i < function_->locals.size(); ++i)
      line(fmt::format("  {} {}: {}", i < function_->parameter_count ? "parameter" : "local", local(i),
                       type(function_->locals[i].type)));
    print_block(function_->body);
  }

  void print_type(TypeId id) {
    const Type& declared = program_.types[id];
    if (declared.name.empty())
      return;
    std::string parts;
    for (const Field& field : declared.fields)
      parts += fmt::format(" {}: {};", field.name, type(field.type));
    for (const std::string& variant : declared.variants)
      parts += " " + variant + ";";
    line(fmt::format("{} {} {{{} }}", declared.kind == TypeKind::Enum ? "enum" : "struct", type(id), parts));
  }

  void print_section(std::string_view name, std::optional<FunctionId> function) {
    if (function)
      line(fmt::format("  {} {}", name, callee(*function)));
  }

  void print_atomic(const Model& model, const Atomic& atomic) {
    static constexpr std::array confluences{"internal_first", "external_first", "external_cancels", "block"};
    for (std::size_t i = model.parameters.size(); i < atomic.members.size(); ++i) {
      const Member& m = atomic.members[i];
      line(
          fmt::format("  {} ${}.{}: {}", m.role == Member::Role::Field ? "field" : "derived", i, m.name, type(m.type)));
    }
    print_section("configure", atomic.configure);
    print_section("initialize", atomic.initialize);
    print_section("time_advance", atomic.time_advance);
    print_section("output", atomic.output);
    print_section("internal", atomic.internal);
    for (std::size_t i = 0; i < atomic.handlers.size(); ++i)
      print_section("handler " + model.inputs[i].name, atomic.handlers[i]);
    print_section("external", atomic.external);
    line(fmt::format("  confluence {}", confluences.at(static_cast<std::size_t>(atomic.confluence))));
    print_section("confluent", atomic.confluent);
    for (const FunctionId invariant : atomic.invariants)
      print_section("invariant", invariant);
    print_section("idle", atomic.idle);
    for (const Watch& watch : atomic.watches) {
      print_section("watch " + watch.name + (watch.is_array ? "[]" : ""), watch.value);
      print_section("weight", watch.weight);
    }
    for (const Tally& tally : atomic.tallies)
      line("  tally " + tally.name + (tally.is_array ? "[]" : ""));
    if (atomic.equations)
      for (const Equation& equation : atomic.equations->all)
        print_section("der " + atomic.members[equation.member].name + (equation.is_array ? "[]" : ""), equation.rate);
  }

  void print_ports(std::string_view direction, const std::vector<Port>& ports) {
    for (const Port& port : ports)
      line(fmt::format("  {} {}{}: {}", direction, port.name, port.is_array ? "[]" : "", type(port.type)));
  }

  void print_model(const Model& model) {
    line(fmt::format("\n{}{} {}", model.classic ? "classic " : "", model.atomic() ? "atomic" : "coupled",
                     model.full_name));
    for (const Parameter& parameter : model.parameters)
      line(fmt::format("  parameter {}: {}{}", parameter.name, type(parameter.type),
                       parameter.default_value ? " = " + callee(*parameter.default_value) : ""));
    print_ports("input", model.inputs);
    print_ports("output", model.outputs);
    if (const Atomic* atomic = model.atomic())
      print_atomic(model, *atomic);
    else
      print_section("body", model.coupled()->body);
  }

  const Program& program_;
  const Function* function_ = nullptr;
  std::string out_;
  std::size_t indent_ = 0;
};

} // namespace

std::string print(const Program& program) { return Printer(program).run(); }

} // namespace devsc::ir
