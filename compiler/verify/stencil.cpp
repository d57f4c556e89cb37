#include "verify/stencil.h"

#include "collections/encoding.h"

namespace devsc::verify {

void Stencil::fill(std::string& out) const {
  std::size_t done = 0;
  for (const Hole& hole : holes) {
    out.append(bytes, done, hole.offset - done);
    devs::encode_number(hole.value, out);
    done = hole.offset;
  }
  out.append(bytes, done);
}

class Layout::Maker {
public:
  Maker(Layout& layout, const ir::Program& program, const Flows& flows, const Casting& casting)
      : layout_(layout), program_(program), flows_(flows), casting_(casting) {}

  std::uint32_t add(Nodes nodes, ir::TypeId id, bool is_in_key) {
    const auto [known, is_new] = made_.try_emplace({nodes.first, id, is_in_key}, layout_.parts_.size());
    if (!is_new)
      return known->second;
    const ir::Type& type = program_.types[id];
    Part part{.kind = type.kind, .is_tagged = type.form != ir::StructForm::Plain};
    layout_.parts_.push_back(part);
    const std::vector<ir::TypeId> types = part_types(type);
    for (std::size_t index = 0; index < types.size(); ++index) {
      const bool is_key = index == 0 && (type.kind == ir::TypeKind::Map || type.kind == ir::TypeKind::Heap);
      part.parts.emplace_back(add(flows_.part(nodes, id, index), types[index], is_in_key || is_key),
                              type.fields.empty() ? ir::every_variant : type.fields[index].variant);
    }
    if (ir::is_scalar(type.kind) || type.kind == ir::TypeKind::Dist)
      part.role = casting_(nodes.first, type.kind);
    if (part.role == Role::Time && is_in_key)
      part.role = Role::Key;
    layout_.is_plain_ &= part.role == Role::Kept;
    layout_.parts_[known->second] = std::move(part);
    return known->second;
  }

private:
  Layout& layout_;
  const ir::Program& program_;
  const Flows& flows_;
  const Casting& casting_;
  std::map<std::tuple<Node, ir::TypeId, bool>, std::uint32_t> made_; ///< since a struct may hold itself
};

Layout::Layout(const ir::Program& program, const Flows& flows, ir::ModelId model, const Casting& casting) {
  Maker maker(*this, program, flows, casting);
  const std::vector<ir::Member>& members = program.models[model].atomic()->members;
  for (std::uint32_t index = 0; index < members.size(); ++index)
    if (members[index].role == ir::Member::Role::Field)
      fields_.push_back(maker.add(flows.member(model, index), members[index].type, false));
}

void Layout::cut(std::string_view state, Stencil& stencil) const {
  stencil.bytes.clear();
  stencil.holes.clear();
  for (const std::uint32_t field : fields_)
    cut(parts_[field], true, state, stencil);
  if (!state.empty())
    devs::encode_number(0, stencil.bytes);
}

void Layout::cut(const Part& part, bool is_in_use, std::string_view& state, Stencil& stencil) const {
  if (part.kind == ir::TypeKind::Signal)
    return;
  std::string_view rest = state;
  if (part.kind == ir::TypeKind::Struct) {
    const std::int64_t tag = part.is_tagged ? devs::decode_number(rest) : 0;
    for (const auto& [inner, variant] : part.parts)
      cut(parts_[inner], is_in_use && (variant == ir::every_variant || variant == tag), state, stencil);
    return;
  }
  const std::int64_t number = devs::decode_number(rest);
  if (part.kind == ir::TypeKind::String || part.kind == ir::TypeKind::Dist)
    rest.remove_prefix(number);
  if (part.role == Role::Kept || !is_in_use)
    stencil.bytes.append(state, 0, state.size() - rest.size());
  else if (part.role == Role::Blank)
    devs::encode_number(0, stencil.bytes);
  else
    stencil.holes.push_back({static_cast<std::uint32_t>(stencil.bytes.size()), part.role, number});
  state = rest;
  for (std::int64_t left = part.parts.empty() ? 0 : number; left > 0; --left)
    for (const auto& [inner, variant] : part.parts)
      cut(parts_[inner], true, state, stencil);
}

} // namespace devsc::verify
