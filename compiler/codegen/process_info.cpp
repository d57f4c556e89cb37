#include "codegen/process_info.h"

#include "codegen/image.h"
#include "devs/process_info.h"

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

llvm::Constant* describe_point(Unit& unit, const ir::Point& point) {
  Image<devs::PointInfo> info(unit);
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
  for (const ir::Point& point : processes.points)
    points.push_back(describe_point(unit, point));
  Image<Info> info(unit);
  info.slice(&Info::kinds, kinds);
  info.slice(&Info::calls, calls);
  info.slice(&Info::points, points);
  info.point(&Info::inspector, unit.support(ABI(devs_process_inspector)));
  return unit.data(info.constant());
}

} // namespace devsc::codegen
