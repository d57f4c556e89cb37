#include "lower/processes/sections.h"

#include <algorithm>
#include <utility>

namespace devsc::lower {
namespace {

ir::Block add_resources(const Host& host, ir::Function& initialize) {
  ir::Block block;
  for (const ir::Resource& resource : host.processes.resources) {
    const Builder builder(host.program, initialize, resource.span);
    const Builder::Local offset = builder.local(ir::int_type);
    std::vector<ExprId> index;
    if (resource.is_array)
      index.push_back(builder.make(Op::Add, ir::int_type, {host.member(builder, resource.low_member), offset}));
    const StmtId add = host.run(builder, "add_resource", {builder.call(resource.capacity, std::move(index))});
    block.push_back(builder.statement(
        StmtKind::ForBelow, {builder.integer(0), host.member(builder, resource.size_member)}, offset.index, {add}));
  }
  return block;
}

/// Every field gets its start, and then the resources are made. s0 comes last, and may `return`.
void define_initialize(Host& host, std::int64_t channels, ir::FunctionId settle) {
  ir::Function& written = host.program.functions[host.atomic.initialize];
  const Builder builder(host.program, written, written.span);
  ir::Block whole = host.starts;
  std::size_t declared = 0;
  for (std::uint32_t index = 0; index < host.atomic.members.size(); ++index) {
    const ir::Member& member = host.atomic.members[index];
    const auto mailbox = std::ranges::find(host.processes.mailboxes, index);
    declared += member.role == ir::Member::Role::Field && !member.is_hidden && mailbox == host.processes.mailboxes.end()
                    ? 1
                    : 0;
    if (mailbox == host.processes.mailboxes.end())
      continue;
    const ir::Port& port = host.model.inputs[mailbox - host.processes.mailboxes.begin()];
    const TypeId one = port.is_array ? host.program.types[member.type].element : member.type;
    const ExprId empty = builder.make(Op::MakeList, one);
    whole.push_back(builder.assign(
        host.member(builder, index),
        port.is_array ? builder.make(Op::Repeat, member.type, {empty, host.member(builder, port.size_member)})
                      : empty));
  }
  // The notices of the modeller's starts can do nothing yet.
  auto next = written.body.begin();
  for (; declared > 0; ++next) {
    if (host.program.stmts[*next].kind == StmtKind::Assign) {
      whole.push_back(*next);
      --declared;
    }
  }
  whole.push_back(host.run(builder, "add_channels", {builder.integer(channels)}));
  append(whole, add_resources(host, written));
  ir::Block rest(next, written.body.end());
  rewrite_statements(host.program, rest, [&](StmtId id, ir::Block& into) {
    if (host.program.stmts[id].kind == StmtKind::Return)
      into.push_back(builder.evaluate(builder.call(settle)));
    into.push_back(id);
  });
  append(whole, rest);
  whole.push_back(builder.evaluate(builder.call(settle)));
  written.body = std::move(whole);
}

} // namespace

void define_mailboxes(Host& host) {
  for (std::size_t number = 0; number < host.processes.mailboxes.size(); ++number) {
    const std::optional<std::uint32_t> member = host.processes.mailboxes[number];
    if (!member)
      continue;
    const ir::Port& port = host.model.inputs[number];
    std::vector<TypeId> parameters(port.is_array ? 1 : 0, ir::int_type);
    if (port.type != ir::signal_type)
      parameters.push_back(port.type);
    const ir::FunctionId id = host.add_function("δext " + port.name, parameters, ir::signal_type);
    ir::Function& function = host.program.functions[id];
    const Builder builder(host.program, function, function.span = port.span);
    ExprId mailbox = host.member(builder, *member);
    if (port.is_array) {
      function.body = {builder.statement(
          StmtKind::Assume, {builder.test(Op::Less, builder.known(0), builder.length(host.member(builder, *member)))})};
      mailbox = builder.element(mailbox, builder.known(0));
    }
    function.body.push_back(builder.push(
        {mailbox, port.type == ir::signal_type ? builder.boolean(true) : builder.known(parameters.size() - 1)}));
    host.atomic.handlers[number] = id;
  }
}

void define_sections(Host& host, const Outbox& outbox, std::int64_t channels, bool has_background) {
  ir::Atomic& atomic = host.atomic;
  atomic.internal = host.define_section("δint", ir::signal_type, [&](const Builder& builder) {
    ir::Block body{host.run(builder, "settle")};
    append(body, outbox.after_settling(builder));
    return body;
  });
  atomic.time_advance = host.define_section("ta", ir::time_type, [&](const Builder& builder) {
    return ir::Block{builder.leave({builder.make(
        Op::Conditional, ir::time_type,
        {outbox.is_empty(builder), host.call(builder, "time_to_go"), builder.integer(0, ir::time_type)})})};
  });
  if (has_background) {
    const std::optional<ir::FunctionId> written = atomic.idle;
    atomic.idle = host.add_function("idle", {}, ir::bool_type);
    ir::Function& idle = host.program.functions[*atomic.idle];
    const Builder builder(host.program, idle, idle.span);
    const ExprId rests = builder.test(Op::And, outbox.is_empty(builder),
                                      builder.test(Op::Equal, host.member(builder, "at_work"), builder.integer(0)));
    idle.body = {builder.leave({written ? builder.test(Op::Or, rests, builder.call(*written)) : rests})};
  }
  const ir::FunctionId sent = host.define_section(
      "after λ", ir::signal_type, [&](const Builder& builder) { return outbox.after_sending(builder); });
  using enum ir::Move::Transition;
  using enum ir::Move::When;
  atomic.turn = {{Prepare, Imminent, sent},
                 {Prepare, HasInput, host.scheduler_function("prepare")},
                 {Gather, HasInput},
                 {Internal, Always}};
  define_initialize(host, channels, *atomic.internal);
}

} // namespace devsc::lower
