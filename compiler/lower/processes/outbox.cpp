#include "lower/processes/outbox.h"

#include "ir/walk.h"
#include "lower/variants.h"

#include <algorithm>

namespace devsc::lower {

Outbox::Outbox(Host& host) : host_(host) {
  const std::vector<ir::FunctionId> functions = host.own_functions();
  std::set<std::uint32_t> ports;
  for (const ir::FunctionId id : functions)
    ir::walk(host.program, host.program.functions[id].body, {.on_stmt = [&](StmtId, const ir::Stmt& stmt) {
               if (stmt.kind == StmtKind::Emit)
                 ports.insert(stmt.value);
               if (stmt.kind == StmtKind::Stop && !stops_)
                 stops_ = host.add_field("stops", ir::bool_type);
             }});
  if (!ports.empty())
    define_letters(ports);
  for (const ir::FunctionId id : functions) {
    ir::Function& function = host.program.functions[id];
    rewrite_statements(host.program, function.body, [&](StmtId each, ir::Block& into) {
      const ir::Stmt& stmt = host.program.stmts[each];
      const Builder builder(host.program, function, stmt.span);
      into.push_back(stmt.kind == StmtKind::Emit ? post(builder, stmt)
                     : stmt.kind == StmtKind::Stop
                         ? builder.assign(host.member(builder, *stops_), builder.boolean(true))
                         : each);
    });
  }
  if (letters_)
    define_output();
}

void Outbox::define_letters(const std::set<std::uint32_t>& ports) {
  ports_.assign(ports.begin(), ports.end());
  const std::string name = "letter of " + host_.model.full_name + " " + std::to_string(ir::index_of(host_.id));
  ir::Type tag{.kind = ir::TypeKind::Enum, .name = name, .origin = host_.model.span};
  ir::Type letter{.kind = ir::TypeKind::Struct,
                  .form = ir::StructForm::Variants,
                  .name = name,
                  .origin = host_.model.span,
                  .fields = {{"port"}}};
  for (const std::uint32_t number : ports_) {
    const ir::Port& port = host_.model.outputs[number];
    const auto variant = static_cast<std::uint32_t>(tag.variants.size());
    tag.variants.push_back(port.name);
    if (port.is_array)
      letter.fields.push_back({.name = "index", .type = ir::int_type, .variant = variant});
    if (port.type != ir::signal_type)
      letter.fields.push_back({.name = "message", .type = port.type, .variant = variant});
  }
  letter.fields[ir::tag_field].type = host_.program.types.intern(std::move(tag));
  letter_ = host_.program.types.intern(std::move(letter));
  letters_ = host_.add_field("outbox", host_.list_of(letter_));
}

/// The index of a port array is checked here, so that a fault names the process.
StmtId Outbox::post(const Builder& builder, const ir::Stmt& emit) const {
  std::vector<ExprId> operands = emit.operands;
  if (const ir::Port& port = host_.model.outputs[emit.value]; port.is_array) {
    const ir::Bound first{ir::Bound::Kind::Constant, 0};
    const ir::Bound last{ir::Bound::Kind::Member, host_.last_index(port.size_member)};
    operands[0] = builder.make(Op::CheckRange,
                               host_.program.types.intern({.kind = ir::TypeKind::Int, .low = first, .high = last}),
                               {operands[0]});
    host_.program.exprs[operands[0]].text = "the index of `" + port.name + "`";
  }
  const ExprId letter =
      make_variant(builder, letter_, std::ranges::find(ports_, emit.value) - ports_.begin(), operands);
  return builder.push({host_.member(builder, *letters_), letter});
}

void Outbox::define_output() {
  host_.atomic.output = host_.add_function("λ", {}, ir::signal_type);
  ir::Function& function = host_.program.functions[*host_.atomic.output];
  function.is_scheduling = true;
  const Builder builder(host_.program, function, function.span);
  const Builder::Local letter = builder.local(letter_);
  const std::vector<ir::Field>& fields = host_.program.types[letter_].fields;
  ir::Block sending;
  for (std::uint32_t variant = 0; variant < ports_.size(); ++variant) {
    std::vector<ExprId> operands;
    for (std::uint32_t field = 0; field < fields.size(); ++field)
      if (fields[field].variant == variant)
        operands.push_back(builder.field(letter, field));
    const StmtId emit = builder.statement(StmtKind::Emit, std::move(operands), ports_[variant]);
    const ExprId is_for_port = builder.test(Op::Equal, builder.field(letter, ir::tag_field),
                                            builder.integer(variant, fields[ir::tag_field].type));
    sending = {sending.empty() ? emit : builder.only_if(is_for_port, {emit}, sending)};
  }
  function.body = {
      builder.statement(StmtKind::ForEach, {host_.member(builder, *letters_)}, letter.index, std::move(sending))};
}

ExprId Outbox::is_empty(const Builder& builder) const {
  return letters_ ? builder.test(Op::Equal, builder.length(host_.member(builder, *letters_)), builder.integer(0))
                  : builder.boolean(true);
}

ExprId Outbox::is_quiet(const Builder& builder) const {
  return stops_ ? builder.test(Op::And, is_empty(builder), builder.negation(host_.member(builder, *stops_)))
                : is_empty(builder);
}

ir::Block Outbox::after_sending(const Builder& builder) const {
  ir::Block block;
  if (letters_) { // it keeps its room
    const StmtId take = builder.evaluate(builder.make(Op::PopBack, letter_, {host_.member(builder, *letters_)}));
    block.push_back(builder.statement(StmtKind::While, {builder.negation(is_empty(builder))}, 0, {take}));
  }
  append(block, after_settling(builder));
  return block;
}

ir::Block Outbox::after_settling(const Builder& builder) const {
  if (!stops_)
    return {};
  return {builder.only_if(builder.test(Op::And, host_.member(builder, *stops_), is_empty(builder)),
                          {builder.statement(StmtKind::Stop, {})})};
}

} // namespace devsc::lower
