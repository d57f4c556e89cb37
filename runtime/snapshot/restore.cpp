#include "delays/letter.h"
#include "kernel/population.h"
#include "kernel/post.h"
#include "snapshot/figures.h"
#include "snapshot/model_form.h"
#include "snapshot/processes.h"
#include "snapshot/state.h"

#include <algorithm>

namespace devs {
namespace {

/// Gives a network that has just been built, with no members, the state of a snapshot. Each function for an entry gives
/// false if that is another part's.
class Restoration {
public:
  Restoration(Context& context, Time time)
      : context_(context), network_(*context.network), program_(network_.program), meters_(context.meter_store),
        time_(time), paths_(context), values_(*context.pool) {
    for (std::uint32_t delay = 0; delay < program_.delays.size; ++delay) {
      const DelayInfo& info = program_.delays[delay];
      delays_[{info.owner, info.site->line, info.ordinal}] = delay;
    }
    if (meters_)
      for (const CoupledWatch& watch : meters_->coupled_watches())
        fixed_watches_[watch.instance].push_back(watch);
  }

  bool take(const EntryHead& head, Unpacker& in) {
    const auto with = [&](std::size_t items, bool (Restoration::*take_items)(Unpacker&)) {
      head.require_items(items);
      return (this->*take_items)(in);
    };
    switch (head.kind) {
    case Entry::Piece:
      packed_forms_.clear();
      forms_.clear();
      [[fallthrough]];
    case Entry::Shared:
      return values_.take(head, in);
    case Entry::Model:
      head.require_items(ModelForm::items);
      packed_forms_.emplace_back(head.whole().substr(head.start.size() - in.rest().size()));
      forms_.emplace_back();
      return false;
    case Entry::Clock:
      return with(7, &Restoration::take_clock);
    case Entry::Family:
      return with(3, &Restoration::take_family);
    case Entry::Member:
      return with(6, &Restoration::take_member);
    case Entry::Component:
      return with(8, &Restoration::take_component);
    case Entry::Watch:
      return meters_ && with(3, &Restoration::take_watch);
    case Entry::Row:
      return meters_ && meters_->member_rows && with(7, &Restoration::take_row);
    case Entry::Letter:
      return with(9, &Restoration::take_letter);
    case Entry::Series:
    case Entry::Input:
    case Entry::Result:
      break;
    }
    return false;
  }

  Simulation::Progress finish() {
    is_restored_.resize(network_.id_count());
    network_.for_each_component(
        [&](const Component& component) { require_sound(is_restored_[component.id], "a component is missing"); });
    require_sound(progress_.most_steps != 0, "its clock is missing");
    return progress_;
  }

private:
  Time unpack_past(Unpacker& in) const { return static_cast<Time>(in.below(time_ + 1)); }

  Time unpack_future(Unpacker& in) const {
    const Time time = unpack_moment(in);
    require_sound(time >= time_, "something is due before its time");
    return time;
  }

  /// The instant is that of the piece that came furthest.
  bool take_clock(Unpacker& in) {
    const Time now = unpack_past(in);
    if (now > progress_.now)
      progress_.steps_in_instant = progress_.letters_in_instant = 0;
    progress_.now = std::max(progress_.now, now);
    for (std::uint64_t* count : {&progress_.steps_in_instant, &progress_.letters_in_instant})
      if (const std::uint64_t own = in.below(INT64_MAX); now == progress_.now)
        *count = std::max(*count, own);
    progress_.most_steps = std::max(progress_.most_steps, in.below(std::uint64_t{INT64_MAX} + 1));
    progress_.is_observed &= in.boolean();
    progress_.is_stopped |= in.boolean();
    progress_.passed_last_tick |= in.boolean();
    return true;
  }

  bool take_family(Unpacker& in) {
    const std::optional<Place> place = paths_.family(in);
    if (!place)
      return false;
    Group& group = network_.groups[place->group];
    context_.population->made(group.first) = in.natural();
    group.stream_key = in.natural();
    return true;
  }

  bool take_member(Unpacker& in) {
    const std::optional<Place> place = paths_.family(in);
    if (!place)
      return false;
    const std::uint32_t family = network_.groups[place->group].first;
    const DeclarationInfo& declaration = program_.declarations[network_.groups[place->group].declaration];
    Value birth(*context_.pool, *declaration.birth);
    values_.unpack(in, declaration.key(), birth.data());
    require_sound(std::is_eq(compare(declaration.key(), birth.data(), birth.data())) &&
                      context_.population->find(family, birth.data()) == none,
                  "a member has no key of its own");
    values_.unpack_fields(in, declaration.arguments(), birth.data());
    context_.population->make_again(
        family, birth.data(), {.birth = unpack_past(in), .serial = in.below(INT64_MAX), .stream_key = in.natural()});
    return true;
  }

  const ModelForm& unpack_form(Unpacker& in, const ModelInfo& model) {
    const std::size_t number = in.below(forms_.size());
    std::optional<ModelForm>& form = forms_[number];
    if (!form || form->model != &model)
      form.emplace(model, Unpacker(packed_forms_[number]));
    return *form;
  }

  bool take_component(Unpacker& in) {
    const std::optional<Place> place = paths_.component(in);
    if (!place)
      return false;
    const ModelInfo& model = network_.model_of(network_.groups[place->group]);
    require_sound(model.is_atomic, "a coupled component has a state");
    if (!network_.owns(network_.groups[place->group], place->element))
      return false;
    Component& component = network_.record(*place);
    is_restored_.resize(network_.id_count());
    is_restored_[component.id] = true;

    const ModelForm& form = unpack_form(in, model);
    component.due = in.nil() ? infinity : unpack_future(in);
    // One release may keep these where another sees that nothing reads them.
    if (const Time last = in.nil() ? 0 : in.integer(); model.last_offset != 0)
      slot_of<Time>(component, model.last_offset) = last;
    if (!in.nil())
      if (const std::uint64_t stream = in.natural(); model.stream_offset != 0)
        slot_of<std::uint64_t>(component, model.stream_offset) = stream;
    in.array(form.shown.size() + form.hidden.size());
    for (const std::vector<FieldInfo>* fields : {&form.shown, &form.hidden})
      for (const FieldInfo& field : *fields)
        values_.unpack(in, *field.type, field_of(&component, field.offset));
    if (model.processes)
      unpack_frames(in, values_, *context_.pool, model, component);
    else
      require_sound(in.nil(), "a model without processes has some");
    if (!meters_) {
      in.skip();
      return true;
    }
    in.array(form.statistics.size());
    for (const StatisticInfo* statistic : form.statistics)
      unpack_meters(in, meters_->of(component, *statistic));
    return true;
  }

  std::uint32_t instance_at(Place place) const {
    const Group& group = network_.groups[place.group];
    require_sound(!network_.model_of(group).is_atomic, "an atomic component is taken for a coupled one");
    return group.first + place.element;
  }

  bool take_watch(Unpacker& in) {
    const std::optional<Place> place = paths_.component(in);
    if (!place)
      return false;
    const std::uint32_t instance = instance_at(*place), member = network_.groups[place->group].member;
    const std::string_view name = in.text();
    for (const CoupledWatch& watch : member == none ? std::span<const CoupledWatch>(fixed_watches_[instance])
                                                    : context_.population->makeup(member).watches) {
      if (watch.instance == instance && watch.info->name == name) {
        unpack_meters(in, meters_->of_instances().subspan(watch.first_meter, watch.indices.count));
        return true;
      }
    }
    require_sound(network_.part != nullptr, "a model has no such watch");
    return false;
  }

  bool take_row(Unpacker& in) {
    const std::optional<Place> place = paths_.family(in);
    if (!place)
      return false;
    require_sound(network_.groups[place->group].member == none, "a row of statistics lies in a member");
    MemberRows::Row row{.path = std::string(in.text()),
                        .name = std::string(in.text()),
                        .is_watch = in.boolean(),
                        .is_time = in.boolean(),
                        .family_group = place->group};
    for (std::size_t left = in.array(); left > 0; --left)
      row.order.push_back(in.integer());
    const std::uint32_t number = meters_->member_rows->find_or_add(std::move(row));
    meters_->member_rows->of_deleted()[number] = unpack_summary(in);
    return true;
  }

  /// As generated code tells it to the post office. The rest of the letter's entry is in `ahead`.
  Vertex destination_of(const DelayInfo& delay, std::uint32_t target, Unpacker ahead) const {
    const DeclarationInfo& declaration = program_.declarations[delay.declaration];
    const bool is_output = delay.declaration == 0;
    const ModelInfo& model = program_.models[is_output ? delay.owner : declaration.model];
    if (declaration.birth || model.is_atomic)
      return vertex_of(declaration.birth ? std::uint32_t{FamilyVertex} : RecordVertex + declaration.model, target);
    const std::uint32_t node = network_.instances[target].first_node + (is_output ? model.inputs.size : 0) + delay.port;
    if (!(is_output ? model.outputs : model.inputs)[delay.port].is_array)
      return vertex_of(NodeVertex, node);
    for (int item = 0; item < 4; ++item)
      ahead.skip();
    ahead.array();
    return vertex_of(NodeVertex, network_.nodes[node].first + ahead.below(network_.nodes[node].last));
  }

  bool take_letter(Unpacker& in) {
    const std::optional<Place> holder = paths_.component(in);
    if (!holder)
      return false;
    Letter letter{.holder = instance_at(*holder)};
    const std::uint32_t owner = program_.declarations[network_.groups[holder->group].declaration].model;
    const std::uint64_t line = in.natural(), ordinal = in.natural();
    const auto found = delays_.find({owner, line, ordinal});
    require_sound(found != delays_.end(), "a message is on a coupling that its model does not have");
    const DelayInfo& delay = program_.delays[letter.delay = found->second];

    if (delay.declaration == 0) {
      letter.target = letter.holder + in.below(1);
    } else {
      const std::uint32_t number = network_.find_group(letter.holder, delay.declaration);
      require_sound(number != none, "a message has no receiver");
      const Group& group = network_.groups[number];
      letter.target = group.first + in.below(program_.declarations[delay.declaration].birth ? 1 : group.count);
    }
    if (network_.part && network_.groups[holder->group].member == none &&
        !network_.part->owns(destination_of(delay, letter.target, in)))
      return false;

    letter.sent = unpack_past(in);
    letter.timed.due = unpack_future(in);
    require_sound(letter.arrival() > time_ && letter.arrival() != infinity, "a message would never arrive");
    letter.timed.id = in.nil() ? none : in.below(none);
    if (in.is_at_natural())
      letter.serial = in.below(std::uint64_t{UINT32_MAX} + 1);
    else
      letter.lineage = make_bytes(*context_.pool, in.bytes());
    context_.now = progress_.now;
    values_.unpack_fields(in, delay.contents->fields, context_.post->post_again(letter));
    return true;
  }

  Context& context_;
  Network& network_;
  const ProgramInfo& program_;
  Meters* meters_;
  Time time_;
  PathFinder paths_;
  ValueUnpacker values_;
  Simulation::Progress progress_;
  std::vector<std::string> packed_forms_; ///< only a component tells which model one is of
  std::vector<std::optional<ModelForm>> forms_;
  std::vector<bool> is_restored_;                                                           ///< by id
  std::map<std::tuple<std::uint32_t, std::uint64_t, std::uint64_t>, std::uint32_t> delays_; ///< by model, line, ordinal
  std::map<std::uint32_t, std::vector<CoupledWatch>> fixed_watches_;                        ///< by instance
};

} // namespace

bool restore(Simulation& simulation, const Snapshot& snapshot) {
  return simulation.restore(snapshot.header().arguments, [&](Context& context) {
    Restoration restoration(context, snapshot.header().time.value_or(0));
    for_each_entry(snapshot.file(), [&](const EntryHead& head, Unpacker& in) { return restoration.take(head, in); });
    return snapshot.file().reading([&] { return restoration.finish(); });
  });
}

void restore(Collector& collector, const Snapshot& snapshot) {
  const Time time = snapshot.header().time.value_or(0);
  collector.skip_to(time);
  using Key = std::tuple<std::string, std::string, bool>;
  std::map<Key, Collector::Gathered> by_name;
  for (const Collector::Gathered& one : collector.gathered(time))
    by_name.emplace(Key(one.series->path, one.series->name, one.series->is_watch), one);
  if (by_name.empty())
    return;
  for_each_entry(snapshot.file(), [&](const EntryHead& head, Unpacker& in) {
    if (head.kind != Entry::Series)
      return false;
    head.require_items(2);
    Series saved = unpack_series(in);
    const Moments outlined = unpack_moments(in);
    const auto found = by_name.find({saved.path, saved.name, saved.is_watch});
    if (found == by_name.end())
      return true;
    // The run may now end at another time, and so have more or fewer stretches.
    Series& series = *found->second.series;
    std::move(saved.stretches.begin(),
              saved.stretches.begin() + std::min(std::ssize(saved.stretches), std::ssize(series.stretches)),
              series.stretches.begin());
    saved.stretches = std::move(series.stretches);
    saved.place = series.place;
    if (found->second.outlined)
      *found->second.outlined = outlined;
    else
      saved.outline.clear();
    series = std::move(saved);
    return true;
  });
}

} // namespace devs
