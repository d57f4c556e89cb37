#include "codegen/statistics.h"

#include "codegen/body.h"
#include "codegen/equations.h"
#include "ir/walk.h"

namespace devsc::codegen {
namespace {

/// Steps through the meters of one component.
class MeterCursor {
public:
  MeterCursor(Frame& frame, ir::ModelId model, Value* self)
      : frame_(frame), model_(model), self_(self),
        first_(
            frame.widen(frame.load(frame.unit.i32, frame.at(self, frame.unit.plan.records.at(model).meters_offset)))) {}

  template <class Statistic>
  void pass(const Statistic& statistic) {
    if (statistic.is_array)
      first_ = frame_.builder.CreateAdd(first_, frame_.load_member(model_, self_, statistic.size_member));
    else
      ++passed_;
  }

  /// Passes the watches, and so many of the tallies.
  void pass_to_tally(std::size_t tallies) {
    const ir::Atomic& atomic = *frame_.program.models[model_].atomic();
    for (const ir::Watch& watch : atomic.watches)
      pass(watch);
    for (const ir::Tally& earlier : std::span(atomic.tallies).first(tallies))
      pass(earlier);
  }

  Value* meter(Value* index) {
    Value* offset = frame_.builder.CreateAdd(frame_.number(passed_), index);
    return frame_.call(ABI(devs_meter), {frame_.context, first_, offset});
  }

private:
  Frame& frame_;
  ir::ModelId model_;
  Value* self_;
  Value* first_;
  std::int64_t passed_ = 0;
};

void read_watch(Frame& frame, const ir::Watch& watch, Value* meter, llvm::ArrayRef<Value*> index) {
  const Surroundings surroundings{.self = frame.argument(1)};
  Value* value =
      as_statistic(frame, frame.program.functions[watch.value].result, invoke(frame, watch.value, surroundings, index));
  if (watch.weight)
    frame.call(ABI(devs_weighted_watch),
               {frame.context, meter, value, invoke(frame, *watch.weight, surroundings, index)});
  else
    frame.call(ABI(devs_watch), {frame.context, meter, value});
}

void define_reading(Unit& unit, llvm::Function& function, ir::ModelId model) {
  function.addFnAttr(llvm::Attribute::NoInline);
  Frame frame(unit, function);
  Value *self = frame.argument(1), *changes = frame.argument(2);
  frame.store(frame.builder.getInt8(0), frame.at(self, unit.plan.records.at(model).changes_offset));
  MeterCursor cursor(frame, model, self);
  const std::vector<ir::Watch>& watches = unit.program.models[model].atomic()->watches;
  for (std::size_t number = 0; number < watches.size(); ++number) {
    const ir::Watch& watch = watches[number];
    frame.when(frame.truth(frame.builder.CreateAnd(changes, watch_bit(number))), [&] {
      if (!watch.is_array)
        return read_watch(frame, watch, cursor.meter(frame.number(0)), {});
      Value* low = frame.load_member(model, self, watch.low_member);
      frame.repeat(frame.load_member(model, self, watch.size_member), [&](Value* offset) {
        read_watch(frame, watch, cursor.meter(offset), {frame.builder.CreateAdd(low, offset)});
      });
    });
    cursor.pass(watch);
  }
  frame.leave();
}

Value* has_meters(Frame& frame) { return frame.call(ABI(devs_has_meters), {frame.context}); }

} // namespace

Value* as_statistic(Frame& frame, ir::TypeId type, Value* value) {
  if (type == ir::time_type)
    return frame.call(ABI(devs_seconds), {value, frame.number(frame.program.ticks_per_second)});
  return type == ir::real_type ? value : frame.builder.CreateSIToFP(value, frame.builder.getDoubleTy());
}

Image<devs::StatisticInfo> describe_statistic(Unit& unit, const std::string& name, bool is_array, ir::TypeId index) {
  Image<devs::StatisticInfo> info(unit);
  info.point(&devs::StatisticInfo::name, unit.text(name));
  info->is_array = is_array;
  std::vector<llvm::Constant*> labels;
  for (const std::string& variant : unit.program.types.variants(index))
    labels.push_back(unit.text(variant));
  info.slice(&devs::StatisticInfo::labels, labels);
  return info;
}

bool records_times(const ir::Program& program, ir::ModelId model, std::size_t tally) {
  bool is_found = false;
  const ir::Visitor visitor{.on_stmt = [&](ir::StmtId, const ir::Stmt& stmt) {
    is_found |= stmt.kind == ir::StmtKind::Record && stmt.value == tally &&
                program.exprs[stmt.operands.back()].type == ir::time_type;
  }};
  for (const ir::Function& function : program.functions)
    if (function.model == model)
      ir::walk(program, function.body, visitor);
  return is_found;
}

void add_meters(Frame& frame, ir::ModelId model, Value* self) {
  const RecordLayout& layout = frame.unit.plan.records.at(model);
  if (layout.changes_offset != 0)
    frame.store(frame.builder.getInt8(UINT8_MAX), frame.at(self, layout.changes_offset));
  if (layout.meters_offset != 0)
    frame.when(has_meters(frame), [&] {
      frame.store(frame.call(ABI(devs_add_meters), {frame.context}), frame.at(self, layout.meters_offset));
    });
}

void note_change(Frame& frame, ir::ModelId model, Value* self, std::uint32_t member) {
  const RecordLayout& layout = frame.unit.plan.records.at(model);
  if (layout.watchers[member] == 0)
    return;
  Value* changes = frame.at(self, layout.changes_offset);
  frame.store(frame.builder.CreateOr(frame.load(frame.builder.getInt8Ty(), changes), layout.watchers[member]), changes);
}

void read_watches(Frame& frame, ir::ModelId model, Value* self) {
  Unit& unit = frame.unit;
  const std::uint32_t offset = unit.plan.records.at(model).changes_offset;
  if (offset == 0)
    return;
  llvm::Function* reading = unit.function(
      unit.model_name(model) + ".read_watches", unit.nothing, {unit.pointer, unit.pointer, frame.builder.getInt8Ty()},
      [&unit, model](llvm::Function& target) { define_reading(unit, target, model); });
  frame.when(has_meters(frame), [&] {
    Value* changes = frame.load(frame.builder.getInt8Ty(), frame.at(self, offset));
    frame.when(frame.truth(changes), [&] { frame.call(reading, {frame.context, self, changes}); });
  });
}

void feed_watches(Frame& frame, ir::ModelId model, Value* self) {
  const ir::Atomic& atomic = *frame.program.models[model].atomic();
  if (atomic.equations->watches.empty())
    return;
  frame.when(has_meters(frame), [&] {
    MeterCursor cursor(frame, model, self);
    Value* now = frame.call(ABI(devs_now), {frame.context});
    for (std::size_t number = 0; number < atomic.watches.size(); ++number) {
      const ir::Watch& watch = atomic.watches[number];
      if (llvm::Function* feed = atomic_feed(frame.unit, model, number))
        frame.repeat(watch.is_array ? frame.load_member(model, self, watch.size_member) : frame.number(1),
                     [&](Value* offset) { frame.call(feed, {frame.context, cursor.meter(offset), now}); });
      cursor.pass(watch);
    }
  });
}

Value* resource_meter(Frame& frame, ir::ModelId model, Value* self, Value* offset) {
  MeterCursor cursor(frame, model, self);
  cursor.pass_to_tally(frame.program.models[model].atomic()->tallies.size());
  return cursor.meter(offset);
}

void record_sample(Frame& frame, ir::ModelId model, Value* self, std::uint32_t tally, Value* index, ir::TypeId type,
                   Value* sample) {
  frame.when(has_meters(frame), [&] {
    MeterCursor cursor(frame, model, self);
    cursor.pass_to_tally(tally);
    frame.call(ABI(devs_sample), {frame.context, cursor.meter(index), as_statistic(frame, type, sample)});
  });
}

} // namespace devsc::codegen
