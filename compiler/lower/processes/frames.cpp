#include "lower/processes/frames.h"

#include "lower/processes/copy.h"

#include <algorithm>

namespace devsc::lower {
namespace {

bool holds_memory(const ir::Types& types, TypeId type) {
  if (types.kind(type) != ir::TypeKind::Struct)
    return !is_scalar(types.kind(type)) || type == ir::string_type;
  return std::ranges::any_of(types[type].fields,
                             [&](const ir::Field& field) { return holds_memory(types, field.type); });
}

} // namespace

Frames::Frames(Host& host, const Machine& machine, const std::set<ir::FunctionId>& started, bool draws)
    : host_(host), parameter_count_(machine.parameters.size()) {
  const ir::Function& function = host.program.functions[machine.function];
  ir::Type frame{.kind = ir::TypeKind::Struct, .name = "frame of " + function.name, .origin = function.span};
  const auto add_field = [&](std::string name, TypeId type) {
    frame.fields.push_back({std::move(name), type});
    return static_cast<std::uint32_t>(frame.fields.size() - 1);
  };
  for (const std::uint32_t local : machine.parameters)
    fields_[local] = add_field(function.locals[local].name, function.locals[local].type);
  std::map<std::uint32_t, Locals> companions; // those that are ever kept with each
  for (const auto& [point, kept] : machine.kept_at)
    for (const std::uint32_t local : kept)
      companions[local].insert(kept.begin(), kept.end());
  for (const auto& [local, others] : companions) {
    if (fields_.contains(local))
      continue;
    const auto is_taken = [&](std::uint32_t field) {
      return std::ranges::any_of(
          others, [&](std::uint32_t other) { return fields_.contains(other) && fields_.at(other) == field; });
    };
    auto field = static_cast<std::uint32_t>(parameter_count_);
    while (field < frame.fields.size() && (frame.fields[field].type != function.locals[local].type || is_taken(field)))
      ++field;
    fields_[local] = field < frame.fields.size() ? field : add_field("(local)", function.locals[local].type);
  }
  if (draws)
    position_ = add_field("(stream)", ir::int_type);
  if (!started.empty())
    key_ = add_field("(key of the stream)", ir::int_type);
  for (const ir::FunctionId process : started)
    counts_[process] = add_field("(started)", ir::int_type);
  if (frame.fields.empty())
    return;
  ir::ProcessKind& kind = host.processes.kinds[host.processes.points[machine.first_point - 1].kind];
  frame.name += " " + std::to_string(ir::index_of(machine.function));
  type_ = host.program.types.intern(std::move(frame));
  kind.frames = table_ = host.add_field("frames of " + kind.name, host.list_of(type_));
  free_rows_ = kind.free_frames = host.add_field("free frames of " + kind.name, host.list_of(ir::int_type));
  for (const auto& [point, kept] : machine.kept_at)
    for (const std::uint32_t local : kept)
      host.processes.points[point - 1].kept.push_back(fields_.at(local));
  describe_points(machine);
}

void Frames::describe_points(const Machine& machine) const {
  const ir::Program& program = host_.program;
  std::vector<ir::Saved> of_streams;
  for (const std::optional<std::uint32_t> field : {position_, key_})
    if (field)
      of_streams.push_back({.name = program.types[type_].fields[*field].name, .field = *field});
  for (const auto& [process, field] : counts_)
    of_streams.push_back(
        {.name = "(started " + program.functions[process].name.substr(host_.model.full_name.size() + 1) + ")",
         .field = field});
  for (std::uint32_t point = machine.first_point; point <= machine.last_point; ++point) {
    Locals locals(machine.parameters.begin(), machine.parameters.end());
    if (const auto kept = machine.kept_at.find(point); kept != machine.kept_at.end())
      locals.insert(kept->second.begin(), kept->second.end());
    std::vector<ir::Saved>& saved = host_.processes.points[point - 1].saved = of_streams;
    for (const std::uint32_t number : locals) {
      const ir::Local& local = program.functions[machine.function].locals[number];
      const std::string role = machine.roles.contains(number) ? machine.roles.at(number) : "value";
      saved.push_back({.name = local.name.empty() ? "(" + role + ")" : local.name,
                       .span = local.span,
                       .field = fields_.at(number)});
    }
  }
}

ExprId Frames::find(const Builder& builder, ExprId process, ir::Block& into) const {
  return builder.declare(into, host_.cell(builder, "processes", process, "frame"));
}

ExprId Frames::field(const Builder& builder, ExprId row, std::uint32_t index) const {
  return builder.field(builder.element(host_.member(builder, *table_), Copier{host_.program}(row)), index);
}

void Frames::save(const Builder& builder, ExprId row, const Locals& locals, ir::Block& into) const {
  for (const std::uint32_t local : locals)
    if (!is_parameter(local))
      into.push_back(builder.assign(field(builder, row, fields_.at(local)), builder.known(local)));
}

void Frames::restore(const Builder& builder, ExprId row, const Locals& locals, const Locals& held,
                     ir::Block& into) const {
  for (const std::uint32_t local : locals)
    if (fields_.contains(local)) // else no suspension leads here
      into.push_back(builder.assign(builder.known(local), field(builder, row, fields_.at(local))));
  for (const std::uint32_t local : held)
    if (const TypeId type = builder.known(local).type; !is_parameter(local) && holds_memory(host_.program.types, type))
      into.push_back(builder.assign(field(builder, row, fields_.at(local)), builder.make(Op::Blank, type)));
}

void Frames::read(const Builder& builder, ExprId row, const Locals& locals, std::uint32_t first_local,
                  ir::Block& into) const {
  for (const std::uint32_t local : locals) {
    const ExprId value = fields_.contains(local) ? field(builder, row, fields_.at(local))
                                                 : builder.make(Op::Blank, builder.known(first_local + local).type);
    into.push_back(builder.statement(StmtKind::Declare, {value}, first_local + local));
  }
}

ExprId Frames::add(const Builder& builder, const std::vector<ExprId>& arguments, std::optional<ExprId> key,
                   ir::Block& into) const {
  if (!exist())
    return builder.integer(0);
  const auto free_rows = [&] { return host_.member(builder, *free_rows_); };
  const Builder::Local row = builder.declare(into, builder.length(host_.member(builder, *table_)));
  into.push_back(builder.only_if(builder.test(Op::Equal, builder.length(free_rows()), builder.integer(0)),
                                 {builder.push({host_.member(builder, *table_), builder.make(Op::Blank, type_)})},
                                 {builder.assign(row, builder.make(Op::PopBack, ir::int_type, {free_rows()}))}));
  for (std::uint32_t index = 0; index < arguments.size(); ++index)
    into.push_back(builder.assign(field(builder, row, index), arguments[index]));
  for (const std::optional<std::uint32_t> index : {position_, key_})
    if (index)
      into.push_back(builder.assign(field(builder, row, *index), Copier{host_.program}(*key)));
  for (const auto& [process, index] : counts_)
    into.push_back(builder.assign(field(builder, row, index), builder.integer(0)));
  return row;
}

void Frames::discard(const Builder& builder, ExprId row, ir::Block& into) const {
  const Copier again{host_.program};
  if (holds_memory(host_.program.types, type_))
    into.push_back(
        builder.assign(builder.element(host_.member(builder, *table_), again(row)), builder.make(Op::Blank, type_)));
  into.push_back(builder.push({host_.member(builder, *free_rows_), again(row)}));
}

std::optional<ExprId> Frames::stream_position(const Builder& builder, ExprId row) const {
  return position_ ? std::optional(field(builder, row, *position_)) : std::nullopt;
}

std::optional<ExprId> Frames::started_count(const Builder& builder, ExprId row, ir::FunctionId process) const {
  return counts_.contains(process) ? std::optional(field(builder, row, counts_.at(process))) : std::nullopt;
}

} // namespace devsc::lower
