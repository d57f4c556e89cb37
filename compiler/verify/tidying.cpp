#include "verify/tidying.h"

#include "ir/walk.h"
#include "lower/builder.h"

#include <algorithm>

namespace devsc::verify {
namespace {

/// Writes the code that makes each table of frames anew: in the order of the processes, and without dead locals.
class FrameTidier {
public:
  FrameTidier(ir::Program& program, const ir::Atomic& atomic, ir::Function& function)
      : atomic_(atomic), builder_(program, function, function.span) {}

  ir::Block tidy(std::uint32_t kind_number) const {
    const ir::ProcessKind& kind = atomic_.processes->kinds[kind_number];
    if (!kind.frames)
      return {};
    const ir::TypeId table = atomic_.members[*kind.frames].type;
    ir::Block body, round;
    const lower::Builder::Local fresh = builder_.declare(body, builder_.make(ir::Op::MakeList, table));
    const lower::Builder::Local process = builder_.local(ir::int_type);
    for (std::uint32_t point = 1; point <= atomic_.processes->points.size(); ++point)
      if (atomic_.processes->points[point - 1].kind == kind_number)
        round.push_back(builder_.only_if(builder_.test(ir::Op::Equal, cell(process, "point"), builder_.integer(point)),
                                         copy_frame(kind, atomic_.processes->points[point - 1], process, fresh)));
    body.push_back(builder_.statement(ir::StmtKind::ForBelow, {builder_.integer(0), builder_.length(processes())},
                                      process.index, std::move(round)));
    body.push_back(builder_.assign(member(*kind.frames), fresh));
    body.push_back(builder_.evaluate(builder_.make(ir::Op::Clear, ir::signal_type, {member(kind.free_frames)})));
    return body;
  }

private:
  ir::ExprId member(std::uint32_t index) const {
    return builder_.make(ir::Op::Member, atomic_.members[index].type, {}, index);
  }

  ir::ExprId processes() const {
    const auto is_table = [](const ir::Member& each) { return each.is_hidden && each.name == "processes"; };
    return member(std::ranges::find_if(atomic_.members, is_table) - atomic_.members.begin());
  }

  ir::ExprId cell(ir::ExprId process, std::string_view name) const {
    const ir::ExprId row = builder_.element(processes(), process);
    const std::vector<ir::Field>& fields = builder_.program.types[builder_.type_of(row)].fields;
    return builder_.field(row, std::ranges::find(fields, name, &ir::Field::name) - fields.begin());
  }

  ir::Block copy_frame(const ir::ProcessKind& kind, const ir::Point& point, const lower::Builder::Local& process,
                       const lower::Builder::Local& fresh) const {
    const ir::TypeId frame = builder_.program.types[fresh.type].element;
    std::vector<ir::ExprId> values;
    for (const ir::Field& field : builder_.program.types[frame].fields) {
      const auto index = static_cast<std::uint32_t>(values.size());
      values.push_back(index < kind.parameter_count || std::ranges::count(point.kept, index) > 0
                           ? builder_.field(builder_.element(member(*kind.frames), cell(process, "frame")), index)
                           : builder_.make(ir::Op::Blank, field.type));
    }
    const ir::ExprId last =
        builder_.make(ir::Op::Subtract, ir::int_type, {builder_.length(fresh), builder_.integer(1)});
    return {builder_.push({fresh, builder_.make(ir::Op::MakeStruct, frame, std::move(values))}),
            builder_.assign(cell(process, "frame"), last)};
  }

  const ir::Atomic& atomic_;
  lower::Builder builder_;
};

} // namespace

ir::FunctionId scheduler_function(const ir::Program& program, ir::ModelId model, std::string_view name) {
  const std::string whole = (program.models[model].full_name + ".scheduler.").append(name);
  const auto found = std::ranges::find_if(program.functions, [&](const ir::Function& function) {
    return function.model == model && function.name == whole;
  });
  return static_cast<ir::FunctionId>(found - program.functions.begin());
}

ir::Program with_tidy_schedulers(ir::Program program) {
  for (const ir::ModelId model : ir::reachable_models(program, *program.top)) {
    const ir::Atomic* atomic = program.models[model].atomic();
    if (!atomic || !atomic->processes)
      continue;
    ir::Function& settling = program.functions[*atomic->internal];
    const lower::Builder builder(program, settling, settling.span);
    settling.body.push_back(builder.evaluate(builder.call(scheduler_function(program, model, "tidy"))));
    const FrameTidier frames(program, *atomic, settling);
    for (std::uint32_t kind = 0; kind < atomic->processes->kinds.size(); ++kind)
      lower::append(settling.body, frames.tidy(kind));
  }
  return program;
}

} // namespace devsc::verify
