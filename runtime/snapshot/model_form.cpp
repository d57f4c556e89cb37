#include "snapshot/model_form.h"

#include "snapshot/processes.h"

#include <algorithm>

namespace devs {
namespace {

/// Puts the items in the order of the names that come next.
template <class Item, class Name>
void order_as_named(Unpacker& in, std::vector<Item>& items, Name name_of_item) {
  require_sound(in.array() == items.size(), "a model has other fields or statistics than its source gives it");
  for (auto next = items.begin(); next != items.end(); ++next) {
    const std::string_view name = in.text();
    const auto found = std::ranges::find(next, items.end(), name, name_of_item);
    if (found == items.end())
      throw Damage("a model has no " + cited(name));
    std::rotate(next, found, found + 1);
  }
}

} // namespace

ModelForm::ModelForm(const ModelInfo& model) : model(&model), shown(model.fields.begin(), model.fields.end()) {
  for (const FieldInfo& field : model.state) {
    const auto is_same = [&](const FieldInfo& other) {
      return other.offset == field.offset && std::string_view(other.name) == field.name;
    };
    if (std::ranges::none_of(model.fields, is_same) && !is_left_to_frames(model, field))
      hidden.push_back(field);
  }
  for (const StatisticInfo& statistic : model.statistics)
    statistics.push_back(&statistic);
}

ModelForm::ModelForm(const ModelInfo& model, Unpacker in) : ModelForm(model) {
  require_sound(in.text() == model.name, "a component is of another model");
  order_as_named(in, shown, &FieldInfo::name);
  order_as_named(in, hidden, &FieldInfo::name);
  order_as_named(in, statistics, &StatisticInfo::name);
  Packer legend;
  pack_legend(legend, model);
  require_sound(in.skip() == legend.packed(), "a model's processes have other points than its source gives them");
}

void ModelForm::pack(Packer& out) const {
  out.text(model->name).texts(names_of(shown)).texts(names_of(hidden)).texts(names_of(model->statistics));
  pack_legend(out, *model);
}

} // namespace devs
