#include "codegen/process_info.h"

#include "codegen/image.h"
#include "devs/process_info.h"

#include <algorithm>
#include <set>

namespace devsc::codegen {
namespace {

llvm::Constant* describe_kind(Unit& unit, ir::ModelId model, const ir::ProcessKind& kind) {
  using Info = devs::ProcessKindInfo;
  Image<Info> info(unit);
  info.point(&Info::name, unit.text(kind.name));
  info->parameter_count = kind.parameter_count;
  if (kind.frames) {
    info.point(&Info::frames, unit.type_info(unit.program.models[model].atomic()->members[*kind.frames].type, model));
    info->frames_offset = unit.plan.records.at(model).members[*kind.frames].offset;
    info->free_frames_offset = unit.plan.records.at(model).members[kind.free_frames].offset;
  }
  return info.constant();
}

llvm::Constant* describe_call(Unit& unit, const ir::ProcessCall& call) {
  using Info = devs::ProcessCallInfo;
  Image<Info> info(unit);
  info.point(&Info::callee, unit.text(call.callee));
  info.point(&Info::site, unit.site(call.span));
  info->outer = call.outer ? static_cast<std::int32_t>(*call.outer) : devs::no_call;
  return info.constant();
}

/// As in ` 12:5`.
std::string where(const Unit& unit, source::Span span) {
  const source::Position position = unit.sources.position(span);
  return " " + std::to_string(position.line) + ":" + std::to_string(position.column);
}

llvm::Constant* distinct_name(Unit& unit, std::string name, std::set<std::string>& taken) {
  while (!taken.insert(name).second)
    name += '\'';
  return unit.text(name);
}

/// Each process that it is in, from the one that was started, with the place in that.
std::string name_of_point(const Unit& unit, const ir::Processes& processes, const ir::Point& point) {
  std::string name = where(unit, point.span);
  for (std::optional<std::uint32_t> call = point.call; call; call = processes.calls[*call].outer)
    name.insert(0, where(unit, processes.calls[*call].span) + " " + processes.calls[*call].callee);
  return processes.kinds[point.kind].name + name;
}

llvm::Constant* describe_point(Unit& unit, const ir::Point& point, llvm::Constant* name) {
  std::set<std::string> names;
  std::vector<llvm::Constant*> all_kept;
  for (const ir::Saved& kept : point.saved) {
    Image<devs::KeptInfo> image(unit);
    image.point(&devs::KeptInfo::name,
                distinct_name(unit, kept.span ? kept.name + where(unit, *kept.span) : kept.name, names));
    image->field = kept.field;
    all_kept.push_back(image.constant());
  }
  Image<devs::PointInfo> info(unit);
  info.point(&devs::PointInfo::name, name);
  info.slice(&devs::PointInfo::kept, all_kept);
  info.point(&devs::PointInfo::site, unit.site(point.span));
  info->kind = point.kind;
  return info.constant();
}

} // namespace

llvm::Constant* describe_processes(Unit& unit, ir::ModelId model) {
  using Info = devs::ProcessesInfo;
  const ir::Processes& processes = *unit.program.models[model].atomic()->processes;
  std::vector<llvm::Constant*> kinds, calls, points;
  kinds.reserve(processes.kinds.size());
  calls.reserve(processes.calls.size());
  points.reserve(processes.points.size());
  for (const ir::ProcessKind& kind : processes.kinds)
    kinds.push_back(describe_kind(unit, model, kind));
  for (const ir::ProcessCall& call : processes.calls)
    calls.push_back(describe_call(unit, call));
  std::set<std::string> names;
  for (const ir::Point& point : processes.points)
    points.push_back(describe_point(unit, point, distinct_name(unit, name_of_point(unit, processes, point), names)));
  std::vector<llvm::Constant*> places(processes.receiving_places.size());
  std::ranges::transform(processes.receiving_places, places.begin(),
                         [&](const std::string& place) { return unit.text(place); });
  Image<Info> info(unit);
  info.slice(&Info::kinds, kinds);
  info.slice(&Info::calls, calls);
  info.slice(&Info::points, points);
  info.slice(&Info::receiving_places, places);
  info.point(&Info::inspector, unit.support(ABI(devs_process_inspector)));
  return unit.data(info.constant());
}

} // namespace devsc::codegen
