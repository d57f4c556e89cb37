#include "lsp/outline.h"

#include "parse/parse.h"

#include <algorithm>

namespace devsc::lsp {
namespace {

using Entries = std::vector<Entry>;

/// Adds an entry for each node that declares something.
class Outliner {
public:
  Outliner(const source::SourceSet& sources, Entries& entries) : sources_(sources), entries_(entries) {}

  template <class Items>
  void add_all(const Items& items) {
    for (const auto& item : items)
      std::visit([&](const auto& node) { add(node, item); }, item.node);
  }

private:
  [[nodiscard]] std::string text(const syntax::TypePtr& type) const {
    return type ? std::string(sources_.text(type->span)) : "";
  }

  /// Gives an outliner for its children.
  Outliner enter(const syntax::Name& name, std::optional<NameKind> kind, Span span, std::string detail = "",
                 Form form = Form::Plain) {
    entries_.push_back({name.text, kind, span, name.span, std::move(detail), form});
    return {sources_, entries_.back().children};
  }

  void add_type_parameters(const std::vector<syntax::Name>& names) {
    for (const syntax::Name& name : names)
      enter(name, NameKind::Type, name.span, "", Form::TypeParameter);
  }

  void add_type_parameters(const std::vector<syntax::TypeParameter>& parameters) {
    for (const auto& [kind, name] : parameters) {
      if (kind == syntax::TypeParameter::Kind::Function)
        enter(name, NameKind::Function, name.span, "fn", Form::TypeParameter);
      else if (kind == syntax::TypeParameter::Kind::Model)
        enter(name, NameKind::Model, name.span, "model", Form::TypeParameter);
      else
        enter(name, NameKind::Type, name.span, "", Form::TypeParameter);
    }
  }

  void add_fields(const std::vector<syntax::Field>& fields, NameKind kind) {
    for (const syntax::Field& field : fields)
      enter(field.name, kind, field.span, text(field.type));
  }

  template <class Head>
  Outliner enter_head(const Head& head, NameKind kind, Span span, std::string detail, Form form) {
    Outliner inner = enter(head.name, kind, span, std::move(detail), form);
    inner.add_type_parameters(head.type_parameters);
    inner.add_fields(head.parameters, NameKind::Parameter);
    return inner;
  }

  void add(const syntax::Constant& node, const syntax::Declaration& item) {
    enter(node.name, NameKind::Constant, item.span, text(node.type));
  }

  void add(const syntax::TypeAlias& node, const syntax::Declaration& item) {
    enter(node.name, NameKind::Type, item.span, text(node.type));
  }

  void add(const syntax::Enum& node, const syntax::Declaration& item) {
    Outliner inner = enter(node.name, NameKind::Type, item.span, "", Form::Enum);
    inner.add_type_parameters(node.type_parameters);
    for (const syntax::Variant& variant : node.variants) {
      const Span name = variant.name.span;
      const Span span = variant.fields.empty() ? name : source::cover(name, variant.fields.back().span);
      inner.enter(variant.name, NameKind::Variant, span).add_fields(variant.fields, NameKind::Field);
    }
  }

  void add(const syntax::Struct& node, const syntax::Declaration& item) {
    Outliner inner = enter(node.name, NameKind::Type, item.span, "", Form::Struct);
    inner.add_type_parameters(node.type_parameters);
    inner.add_fields(node.fields, NameKind::Field);
  }

  void add(const syntax::Atomic& node, const syntax::Declaration& item) {
    enter_head(node.head, NameKind::Model, item.span, "atomic", Form::Atomic).add_all(node.sections);
  }

  void add(const syntax::Coupled& node, const syntax::Declaration& item) {
    enter_head(node.head, NameKind::Model, item.span, "coupled", Form::Coupled).add_all(node.body.items);
  }

  template <class Item>
  void add(const syntax::Function& node, const Item& item) {
    enter_head(node, NameKind::Function, item.span, text(node.result), Form::Plain);
  }

  template <class Item>
  void add(const syntax::PortSection& node, const Item& /*item*/) {
    for (const syntax::Port& port : node.ports)
      enter(port.name, NameKind::Port, port.span, text(port.type),
            node.direction == syntax::Direction::Input ? Form::Input : Form::Output);
  }

  void add(const syntax::StateSection& node, const syntax::Section& /*item*/) {
    add_fields(node.fields, NameKind::State);
  }

  template <class Item>
  void add(const syntax::Watch& node, const Item& item) {
    enter(node.name, NameKind::Statistic, item.span, "watch");
  }

  void add(const syntax::Tally& node, const syntax::Section& item) {
    enter(node.name, NameKind::Statistic, item.span, "tally");
  }

  void add(const syntax::Process& node, const syntax::Section& item) {
    enter_head(node.function, NameKind::Function, item.span, node.is_background ? "background process" : "process",
               Form::Process);
  }

  void add(const syntax::Resource& node, const syntax::Section& item) {
    enter(node.name, NameKind::State, item.span, "resource", Form::Resource);
  }

  void add(const syntax::Component& node, const syntax::CoupledItem& item) {
    enter(node.name, NameKind::Component, item.span, std::string(sources_.text(node.model_span)));
  }

  void add(const syntax::Family& node, const syntax::CoupledItem& item) {
    enter(node.name, NameKind::Component, item.span, "family of " + std::string(sources_.text(node.model_span)),
          Form::Family);
  }

  void add(const syntax::CoupledIf& node, const syntax::CoupledItem& /*item*/) {
    for (const syntax::CoupledBranch& branch : node.branches)
      add_all(branch.body.items);
    if (node.otherwise)
      add_all(node.otherwise->items);
  }

  /// Any other section of an atomic model goes by its keyword.
  template <class Node, class Item>
  void add(const Node& node, const Item& item) {
    if constexpr (std::is_same_v<Item, syntax::Section>) {
      syntax::Name name{std::string(sources_.text(item.keyword)), item.keyword};
      if constexpr (std::is_same_v<Node, syntax::ExternalSection>)
        if (node.port)
          name.text += " " + node.port->text;
      if constexpr (std::is_same_v<Node, syntax::Equation>)
        name.text += " " + node.field.text;
      enter(name, std::nullopt, item.span);
    }
  }

  const source::SourceSet& sources_;
  Entries& entries_;
};

/// Editors reject a whole outline for one entry without a name, or with its name outside it.
void mend(Entries& entries) {
  std::erase_if(entries, [](const Entry& entry) { return entry.name.empty(); });
  for (Entry& entry : entries) {
    entry.span.begin = std::min(entry.span.begin, entry.name_span.begin);
    entry.span.end = std::max(entry.span.end, entry.name_span.end);
    mend(entry.children);
  }
}

} // namespace

std::vector<Entry> outline(const source::SourceSet& sources, FileId file) {
  source::Diagnostics known;
  Entries entries;
  Outliner(sources, entries).add_all(parse::parse_file(sources, file, known).declarations);
  mend(entries);
  return entries;
}

const Entry* find_entry(const std::vector<Entry>& entries, Span name) {
  for (const Entry& entry : entries) {
    if (entry.name_span == name)
      return &entry;
    if (const Entry* inner = find_entry(entry.children, name))
      return inner;
  }
  return nullptr;
}

} // namespace devsc::lsp
