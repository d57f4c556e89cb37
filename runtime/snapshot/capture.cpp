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

class Capture {
public:
  Capture(const Simulation& simulation, PieceWriter& piece)
      : simulation_(simulation), context_(simulation.context()), network_(simulation.network()),
        program_(network_.program), meters_(simulation.meters()), piece_(piece), values_(&piece),
        form_numbers_(program_.models.size, none) {}

  void add_all() {
    add_clock();
    for (std::uint32_t group = 0; group < network_.groups.size() && network_.groups[group].member == none; ++group)
      add_group(group);
    if (meters_)
      add_watches(meters_->coupled_watches());
    if (context_.population)
      for (const std::uint32_t member : context_.population->living_members())
        add_member(member);
    if (meters_ && meters_->member_rows)
      add_rows(*meters_->member_rows);
    if (context_.post)
      add_letters();
  }

private:
  void add_clock() {
    const Simulation::Progress progress = simulation_.progress();
    piece_.add(Entry::Clock, 7, [&](Packer& out) {
      out.integer(progress.now).natural(progress.steps_in_instant).natural(progress.letters_in_instant);
      out.natural(progress.most_steps).boolean(progress.is_observed).boolean(progress.is_stopped);
      out.boolean(progress.passed_last_tick);
    });
  }

  /// For the group of a member, only what it is made of.
  void add_group(std::uint32_t number) {
    const Group& group = network_.groups[number];
    if (program_.declarations[group.declaration].birth && !network_.is_member(group) && owns_family(network_, group)) {
      piece_.add(Entry::Family, 3, [&](Packer& out) {
        pack_path(out, network_, {number, 0});
        out.natural(context_.population->made(group.first)).natural(group.stream_key);
      });
    }
    if (network_.model_of(group).is_atomic)
      for (std::uint32_t element = 0; element < group.count; ++element)
        if (network_.owns(group, element))
          add_component({number, element});
  }

  void add_member(std::uint32_t number) {
    const Member& member = network_.members[number];
    const Group& group = network_.groups[member.group];
    const DeclarationInfo& declaration = program_.declarations[group.declaration];
    const Population::Makeup makeup = context_.population->makeup(number);
    piece_.add(Entry::Member, 6, [&](Packer& out) {
      pack_path(out, network_, {group.previous, 0});
      values_.pack(out, declaration.key(), member.key(declaration.key()));
      if (makeup.birth)
        values_.pack_fields(out, declaration.arguments(), makeup.birth);
      else
        values_.pack_fields(out, network_.model_of(group).parameters, &network_.record(group, 0));
      out.integer(member.birth).natural(member.serial).natural(group.stream_key);
    });
    for (const std::uint32_t inner : makeup.groups)
      add_group(inner);
    add_watches(makeup.watches);
  }

  std::uint32_t form_number(std::uint16_t model) {
    if (form_numbers_[model] == none) {
      form_numbers_[model] = forms_.size();
      piece_.add(Entry::Model, ModelForm::items,
                 [&](Packer& out) { forms_.emplace_back(program_.models[model]).pack(out); });
    }
    return form_numbers_[model];
  }

  void add_component(Place place) {
    const Component& component = network_.record(place);
    const std::uint32_t number = form_number(component.model);
    const ModelForm& form = forms_[number];
    const ModelInfo& model = *form.model;
    piece_.add(Entry::Component, 8, [&](Packer& out) {
      pack_path(out, network_, place);
      out.natural(number);
      component.due != infinity ? out.integer(component.due) : out.nil();
      model.last_offset != 0 ? out.integer(slot_of<Time>(component, model.last_offset)) : out.nil();
      model.stream_offset != 0 ? out.natural(slot_of<std::uint64_t>(component, model.stream_offset)) : out.nil();
      out.array(form.shown.size() + form.hidden.size());
      for (const std::vector<FieldInfo>* fields : {&form.shown, &form.hidden})
        for (const FieldInfo& field : *fields)
          values_.pack(out, *field.type, field_of(&component, field.offset));
      if (model.processes)
        pack_frames(out, values_, model, component);
      else
        out.nil();
      if (!meters_) {
        out.nil();
        return;
      }
      out.array(form.statistics.size());
      for (const StatisticInfo* statistic : form.statistics)
        pack_meters(out, meters_->of(component, *statistic));
    });
  }

  void add_watches(std::span<const CoupledWatch> watches) {
    for (const CoupledWatch& watch : watches) {
      const Place place = network_.place_of_instance(watch.instance);
      piece_.add(Entry::Watch, 3, [&](Packer& out) {
        pack_path(out, network_, place);
        pack_meters(out.text(watch.info->name),
                    meters_->of_instances().subspan(watch.first_meter, watch.indices.count));
      });
    }
  }

  void add_rows(MemberRows& rows) {
    for (std::size_t number = 0; number < rows.rows().size(); ++number) {
      const MemberRows::Row& row = rows.rows()[number];
      piece_.add(Entry::Row, 7, [&](Packer& out) {
        pack_path(out, network_, {row.family_group, 0});
        out.text(row.path).text(row.name).boolean(row.is_watch).boolean(row.is_time).array(row.order.size());
        for (const std::int64_t step : row.order)
          out.integer(step);
        pack_summary(out, rows.of_deleted()[number]);
      });
    }
  }

  void add_letters() {
    const std::vector<const Letter*> letters = context_.post->letters();
    for (std::size_t index = 0; index < letters.size(); ++index) {
      constexpr std::size_t lead = 16;
      if (index + lead < letters.size()) {
        __builtin_prefetch(letters[index + lead]);
        __builtin_prefetch(letters[index + lead]->contents());
      }
      const std::uint32_t member = context_.population ? network_.member_of_instance(letters[index]->holder) : none;
      if (member == none || network_.members[member].is_alive)
        add_letter(*letters[index]);
    }
  }

  void add_letter(const Letter& letter) {
    const DelayInfo& delay = program_.delays[letter.delay];
    piece_.add(Entry::Letter, 9, [&](Packer& out) {
      pack_path(out, network_, network_.place_of_instance(letter.holder));
      out.natural(delay.site->line).natural(delay.ordinal);
      out.natural(delay.declaration == 0
                      ? 0
                      : letter.target - network_.groups[network_.find_group(letter.holder, delay.declaration)].first);
      out.integer(letter.sent).integer(letter.arrival());
      letter.timed.id != none ? out.natural(letter.timed.id) : out.nil();
      letter.lineage ? out.bytes(bytes_of(letter.lineage)) : out.natural(letter.serial);
      values_.pack_fields(out, delay.contents->fields, letter.contents());
    });
  }

  const Simulation& simulation_;
  const Context& context_;
  const Network& network_;
  const ProgramInfo& program_;
  Meters* meters_;
  PieceWriter& piece_;
  ValuePacker values_;
  std::vector<ModelForm> forms_;
  std::vector<std::uint32_t> form_numbers_; ///< by model
};

} // namespace

void capture(const Simulation& simulation, PieceWriter& piece) { Capture(simulation, piece).add_all(); }

void capture(Collector& collector, Time time, PieceWriter& piece) {
  for (const auto [series, outlined] : collector.gathered(time)) {
    piece.add(Entry::Series, 2, [&](Packer& out) {
      pack_series(out, *series);
      pack_moments(out, outlined ? *outlined : Moments());
    });
  }
}

} // namespace devs
