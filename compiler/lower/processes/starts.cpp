#include "lower/processes/starts.h"

#include "ir/walk.h"
#include "lower/processes/copy.h"

namespace devsc::lower {
namespace {

/// FNV-1a. The draws that a seed gives depend on it, so it never changes.
std::int64_t hash_of(std::string_view name) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : name)
    hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return static_cast<std::int64_t>(hash);
}

/// The key of the stream of the next such process: from its starter's key, its name, and how many came before it.
ExprId next_key(Host& host, const Machines& all, std::size_t started, std::uint32_t own_key, const Builder& builder,
                ir::Block& into) {
  const std::string& name = host.processes.kinds[started].name;
  const Builder::Local key = builder.declare(into, builder.integer(0));
  const auto derive = [&](ExprId parent, ExprId count) {
    const Copier again{host.program};
    const ExprId by_name = host.call(builder, "derive_key", {parent, builder.integer(hash_of(name))});
    return ir::Block{builder.assign(key, host.call(builder, "derive_key", {by_name, again(count)})),
                     builder.assign(again(count), builder.make(Op::Add, ir::int_type, {count, builder.integer(1)}))};
  };
  ir::Block by_process;
  const auto running = [&] { return host.member(builder, "running"); };
  const ExprId point = builder.declare(by_process, host.cell(builder, "processes", running(), "point"));
  const ExprId row = all.frames[started].find(builder, running(), by_process);
  append(by_process, all.choose(builder, point, [&](std::size_t starter) {
    const Frames& frames = all.frames[starter];
    const std::optional<ExprId> count = frames.started_count(builder, row, all.machines[started].process);
    return count ? derive(frames.stream_key(builder, row), *count) : ir::Block();
  }));
  const ir::Block by_component =
      derive(host.member(builder, own_key), host.member(builder, host.add_field("started " + name, ir::int_type)));
  into.push_back(
      builder.only_if(builder.test(Op::Equal, running(), builder.integer(nil)), by_component, std::move(by_process)));
  return key;
}

/// It takes the arguments, and whether the process is the child of a `together`.
ir::FunctionId define_start(Host& host, const Machines& all, std::size_t started, std::uint32_t own_key) {
  const Machine& machine = all.machines[started];
  const ir::Function& process = host.program.functions[machine.process];
  std::vector<TypeId> parameters;
  parameters.reserve(process.parameter_count + 1);
  for (std::uint32_t index = 0; index < process.parameter_count; ++index)
    parameters.push_back(process.locals[index].type);
  parameters.push_back(ir::bool_type);
  const ir::FunctionId id =
      host.add_function("start " + host.processes.kinds[started].name, parameters, ir::signal_type);
  ir::Function& function = host.program.functions[id];
  function.is_scheduling = true;
  const Builder builder(host.program, function, process.span);
  std::vector<ExprId> arguments;
  arguments.reserve(process.parameter_count);
  for (std::uint32_t index = 0; index < process.parameter_count; ++index)
    arguments.push_back(builder.known(index));
  const Frames& frames = all.frames[started];
  const std::optional<ExprId> key =
      frames.has_stream() ? std::optional(next_key(host, all, started, own_key, builder, function.body)) : std::nullopt;
  const ExprId row = frames.add(builder, arguments, key, function.body);
  function.body.push_back(host.run(builder, "begin",
                                   {builder.integer(machine.first_point), row, builder.boolean(process.is_background),
                                    builder.known(process.parameter_count)}));
  return id;
}

} // namespace

ir::Block Machines::choose(const Builder& builder, ExprId point,
                           const std::function<ir::Block(std::size_t)>& arm) const {
  const std::function<ir::Block(std::size_t, std::size_t)> among = [&](std::size_t first, std::size_t end) {
    if (end - first <= 1)
      return first == end ? ir::Block() : arm(first);
    const std::size_t middle = (first + end) / 2;
    const ExprId is_earlier =
        builder.test(Op::Less, Copier{builder.program}(point), builder.integer(machines[middle].first_point));
    return ir::Block{builder.only_if(is_earlier, among(first, middle), among(middle, end))};
  };
  return among(0, machines.size());
}

std::set<ir::FunctionId> started_by(const ir::Program& program, ir::FunctionId function) {
  std::set<ir::FunctionId> started;
  for (const ir::FunctionId reached : ir::reachable_functions(program, {function}))
    ir::walk(program, program.functions[reached].body, {.on_stmt = [&](StmtId, const ir::Stmt& stmt) {
               if (act_of(stmt) == ir::Act::Start || act_of(stmt) == ir::Act::Spawn)
                 started.insert(ir::FunctionId{stmt.value});
             }});
  return started;
}

void lower_starts(Host& host, const Machines& all) {
  // It is read before any of the modeller's fields can draw.
  const std::uint32_t own_key = host.add_field("key of the stream", ir::int_type);
  ir::Function& initialize = host.program.functions[host.atomic.initialize];
  host.program.stmts[host.starts.back()].operands[1] =
      host.call(Builder(host.program, initialize, initialize.span), "stream");

  std::map<ir::FunctionId, ir::FunctionId> starters;
  for (std::size_t index = 0; index < all.machines.size(); ++index)
    starters[all.machines[index].process] = define_start(host, all, index, own_key);
  for (const ir::FunctionId id : host.own_functions()) {
    ir::Function& function = host.program.functions[id];
    rewrite_statements(host.program, function.body, [&](StmtId each, ir::Block& into) {
      const ir::Stmt& stmt = host.program.stmts[each];
      if (act_of(stmt) != ir::Act::Start && act_of(stmt) != ir::Act::Spawn)
        return into.push_back(each);
      const Builder builder(host.program, function, stmt.span);
      std::vector<ExprId> arguments = stmt.operands;
      arguments.push_back(builder.boolean(stmt.act == ir::Act::Spawn));
      into.push_back(builder.evaluate(builder.call(starters.at(ir::FunctionId{stmt.value}), std::move(arguments))));
    });
  }
}

} // namespace devsc::lower
