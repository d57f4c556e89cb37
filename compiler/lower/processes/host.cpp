#include "lower/processes/host.h"

#include "ir/walk.h"

#include <algorithm>
#include <utility>

namespace devsc::lower {

namespace {

/// Narrows the ranged fields of each struct that is declared beside the row of this table.
void narrow_rows(ir::Types& types, TypeId table) {
  const source::FileId file = types[types[table].element].origin.file;
  for (std::uint32_t index = 0; index < types.size(); ++index) {
    if (types.kind(TypeId{index}) != ir::TypeKind::Struct || types[TypeId{index}].origin.file != file)
      continue;
    std::vector<ir::Field> fields = types[TypeId{index}].fields;
    for (ir::Field& field : fields)
      field.is_narrow = types[field.type].high.kind == ir::Bound::Kind::Constant;
    types.define_fields(TypeId{index}, std::move(fields));
  }
}

} // namespace

Host::Host(ir::Program& program, ir::ModelId id)
    : program(program), id(id), model(program.models[id]), atomic(std::get<ir::Atomic>(model.kind)),
      processes(*atomic.processes) {
  ir::Model& scheduler = program.models[processes.scheduler];
  ir::Atomic& parts = std::get<ir::Atomic>(scheduler.kind);
  const auto first = static_cast<std::uint32_t>(atomic.members.size());
  for (ir::Member& member : std::exchange(parts.members, {})) {
    scheduler_members_.emplace(member.name, atomic.members.size());
    member.is_hidden = true;
    atomic.members.push_back(std::move(member));
  }
  for (std::uint32_t index = 0; index < program.functions.size(); ++index) {
    ir::Function& function = program.functions[ir::FunctionId{index}];
    if (function.model != processes.scheduler)
      continue;
    ir::walk(program, function.body, {.on_expr = [&](ExprId part, const ir::Expr& expr) {
               if (expr.op == Op::Member)
                 program.exprs[part].value += first;
             }});
    const std::string name = function.name.substr(scheduler.full_name.size() + 1);
    scheduler_functions_.emplace(name, ir::FunctionId{index});
    function.name = model.full_name + ".scheduler." + name;
    function.model = id;
    function.is_scheduling = true;
  }
  narrow_rows(program.types, atomic.members[scheduler_members_.at("processes")].type);
  starts = std::exchange(program.functions[parts.initialize].body, {});
}

std::vector<ir::FunctionId> Host::own_functions() const {
  std::vector<ir::FunctionId> own;
  for (std::uint32_t index = 0; index < program.functions.size(); ++index)
    if (const ir::Function& function = program.functions[ir::FunctionId{index}];
        function.model == id && !function.is_scheduling)
      own.push_back(ir::FunctionId{index});
  return own;
}

ir::FunctionId Host::add_function(const std::string& name, const std::vector<TypeId>& parameters, TypeId result) {
  ir::Function function{.name = model.full_name + "." + name,
                        .span = model.span,
                        .model = id,
                        .parameter_count = static_cast<std::uint32_t>(parameters.size()),
                        .result = result};
  for (const TypeId type : parameters)
    function.locals.push_back({.type = type, .span = model.span});
  return program.functions.add(std::move(function));
}

ir::FunctionId Host::define_section(const std::string& name, TypeId result,
                                    const std::function<ir::Block(const Builder&)>& body) {
  const ir::FunctionId section = add_function(name, {}, result);
  ir::Function& function = program.functions[section];
  function.is_scheduling = true;
  function.body = body(Builder(program, function, function.span));
  return section;
}

std::uint32_t Host::add_field(std::string name, TypeId type) {
  const auto index = static_cast<std::uint32_t>(atomic.members.size());
  atomic.members.push_back({.name = std::move(name), .type = type, .span = model.span, .is_hidden = true});
  const Builder builder(program, program.functions[atomic.initialize], model.span);
  const ir::TypeKind kind = program.types.kind(type);
  const Op start = is_collection(kind) ? Op::MakeList : kind == ir::TypeKind::Struct ? Op::Blank : Op::Integer;
  starts.push_back(builder.assign(member(builder, index), builder.make(start, type)));
  return index;
}

std::uint32_t Host::last_index(std::uint32_t size_member) {
  const auto [entry, is_new] = last_indices_.try_emplace(size_member, atomic.members.size());
  if (is_new) {
    atomic.members.push_back(
        {atomic.members[size_member].name + " - 1", ir::int_type, model.span, ir::Member::Role::Derived});
    ir::Function& configure = program.functions[atomic.configure];
    const Builder builder(program, configure, model.span);
    configure.body.push_back(
        builder.assign(member(builder, entry->second),
                       builder.make(Op::Subtract, ir::int_type, {member(builder, size_member), builder.integer(1)})));
  }
  return entry->second;
}

void Host::supply(const std::string& name, const std::function<ir::Block(const Builder&)>& body) {
  ir::Function& function = program.functions[scheduler_function(name)];
  function.body = body(Builder(program, function, function.span));
}

void Host::set_feature(const std::string& name, bool is_used) {
  for (const StmtId start : starts)
    if (const std::vector<ExprId>& sides = program.stmts[start].operands;
        program.exprs[sides[0]].value == scheduler_members_.at(name))
      program.exprs[sides[1]].value = is_used ? 1 : 0;
}

ExprId Host::cell(const Builder& builder, const std::string& table, ExprId row, const std::string& field) const {
  const ExprId whole = builder.element(member(builder, table), row);
  const std::vector<ir::Field>& fields = program.types[builder.type_of(whole)].fields;
  return builder.field(whole, std::ranges::find(fields, field, &ir::Field::name) - fields.begin());
}

void rewrite_statements(ir::Program& program, ir::Block& block,
                        const std::function<void(StmtId, ir::Block&)>& rewrite) {
  for (const StmtId id : std::exchange(block, {})) {
    rewrite_statements(program, program.stmts[id].body, rewrite);
    rewrite_statements(program, program.stmts[id].otherwise, rewrite);
    rewrite(id, block);
  }
}

} // namespace devsc::lower
