#include "snapshot/processes.h"

#include "collections/list.h"
#include "kernel/context.h"
#include "random/stream.h"

#include <algorithm>
#include <cstring>
#include <ranges>

namespace devs {
namespace {

/// The last, since a scheduler's fields follow the modeller's.
const FieldInfo& last_named(Slice<FieldInfo> fields, std::string_view name) {
  return *std::ranges::find(std::views::reverse(fields), name, &FieldInfo::name);
}

/// The table `processes` of a scheduler.
class ProcessRows {
public:
  ProcessRows(const ModelInfo& model, const Component& component)
      : info_(*model.processes), component_(component), table_(last_named(model.state, "processes")),
        activity_(column("activity")), point_(column("point")), frame_(column("frame")) {}

  std::uint32_t size() const { return length_of(block()); }

  /// Null if the process has ended.
  const PointInfo* point(std::uint32_t process) const {
    if (activity_.type->variants[load_integer(*activity_.type, cell(process, activity_))] == std::string_view("ended"))
      return nullptr;
    const auto number = static_cast<std::size_t>(load_integer(*point_.type, cell(process, point_)) - 1);
    require_sound(number < info_.points.size, "a process is at no point of its code");
    return &info_.points[number];
  }

  /// For one that keeps something at its point.
  std::byte* frame(std::uint32_t process, const PointInfo& point) const {
    const ProcessKindInfo& kind = info_.kinds[point.kind];
    return ring_entry(*kind.frames, slot_of<Block*>(component_, kind.frames_offset),
                      load_integer(*frame_.type, cell(process, frame_)));
  }

  void set_frame(std::uint32_t process, std::uint32_t row) const {
    store_integer(*frame_.type, cell(process, frame_), row);
  }

private:
  const Block* block() const { return slot_of<Block*>(component_, table_.offset); }
  const FieldInfo& column(std::string_view name) const { return last_named(table_.type->element->fields, name); }
  void* cell(std::uint32_t process, const FieldInfo& field) const {
    return field_of(ring_entry(*table_.type, block(), process), field.offset);
  }

  const ProcessesInfo& info_;
  const Component& component_;
  const FieldInfo &table_, &activity_, &point_, &frame_;
};

const FieldInfo& field_keeping(const ModelInfo& model, const PointInfo& point, const KeptInfo& kept) {
  return model.processes->kinds[point.kind].frames->element->fields[kept.field];
}

bool holds_frames(const ModelInfo& model, const FieldInfo& field) {
  return model.processes && std::ranges::any_of(model.processes->kinds, [&](const ProcessKindInfo& kind) {
           return kind.frames && (field.offset == kind.frames_offset || field.offset == kind.free_frames_offset) &&
                  field.type->kind == TypeKind::List;
         });
}

} // namespace

bool is_left_to_frames(const ModelInfo& model, const FieldInfo& field) {
  return holds_frames(model, field) || (model.processes && &field == &last_named(model.state, "calling"));
}

void pack_legend(Packer& out, const ModelInfo& model) {
  if (!model.processes) {
    out.nil();
    return;
  }
  out.array(2).array(model.processes->points.size);
  for (const PointInfo& point : model.processes->points)
    out.text(point.name);
  out.texts(model.processes->receiving_places);
}

void pack_frames(Packer& out, ValuePacker& values, const ModelInfo& model, const Component& component) {
  const ProcessRows rows(model, component);
  out.array(rows.size());
  for (std::uint32_t process = 0; process < rows.size(); ++process) {
    const PointInfo* point = rows.point(process);
    if (!point) {
      out.nil();
      continue;
    }
    out.map(point->kept.size);
    for (const KeptInfo& kept : point->kept) {
      const FieldInfo& field = field_keeping(model, *point, kept);
      values.pack(out.text(kept.name), *field.type, field_of(rows.frame(process, *point), field.offset));
    }
  }
}

void unpack_frames(Unpacker& in, ValueUnpacker& values, Pool& pool, const ModelInfo& model, Component& component) {
  for (const FieldInfo& field : model.state) {
    if (holds_frames(model, field)) {
      release(pool, *field.type, field_of(&component, field.offset));
      slot_of<Block*>(component, field.offset) = nullptr;
    }
  }
  const ProcessRows rows(model, component);
  in.array(rows.size());
  for (std::uint32_t process = 0; process < rows.size(); ++process) {
    const PointInfo* point = rows.point(process);
    if (!point) {
      require_sound(in.nil(), "a process that has ended has locals");
      continue;
    }
    if (const ProcessKindInfo& kind = model.processes->kinds[point->kind]; kind.frames) {
      Block*& table = slot_of<Block*>(component, kind.frames_offset);
      rows.set_frame(process, length_of(table));
      std::memset(list_push(pool, *kind.frames, table), 0, kind.frames->stride);
    }
    std::size_t found = 0;
    for (std::size_t left = in.map(); left > 0; --left) {
      const KeptInfo* kept = std::ranges::find(point->kept, in.text(), &KeptInfo::name);
      if (kept == point->kept.end()) { // another release kept more than was needed
        in.skip();
        continue;
      }
      const FieldInfo& field = field_keeping(model, *point, *kept);
      values.unpack(in, *field.type, field_of(rows.frame(process, *point), field.offset));
      ++found;
    }
    require_sound(found == point->kept.size, "a process lacks one of its locals");
  }
}

void reseed_processes(const ModelInfo& model, Component& component, std::uint64_t future) {
  const auto renew = [&](void* holder, const FieldInfo& field) {
    auto& key = *static_cast<std::uint64_t*>(field_of(holder, field.offset));
    key = derive_key(key, future);
  };
  renew(&component, last_named(model.state, "key of the stream"));
  const ProcessRows rows(model, component);
  for (std::uint32_t process = 0; process < rows.size(); ++process)
    if (const PointInfo* point = rows.point(process))
      for (const KeptInfo& kept : point->kept)
        if (const std::string_view name = kept.name; name == "(stream)" || name == "(key of the stream)")
          renew(rows.frame(process, *point), field_keeping(model, *point, kept));
}

} // namespace devs
