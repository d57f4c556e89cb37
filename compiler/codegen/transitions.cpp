#include "codegen/transitions.h"

#include "codegen/backend.h"
#include "codegen/body.h"
#include "codegen/facts.h"
#include "codegen/inbox.h"
#include "codegen/routing.h"
#include "codegen/statistics.h"
#include "ir/walk.h"

#include <cstddef>

namespace devsc::codegen {
namespace {

using devs::Component;

llvm::Function* external_function(Unit& unit, ir::ModelId model);

/// Puts the sections of one atomic model together as the language's behaviour prescribes.
class AtomicFrame : public Frame {
public:
  AtomicFrame(Unit& unit, llvm::Function& function, ir::ModelId id, unsigned self_argument)
      : Frame(unit, function), id_(id), model_(program.models[id]), atomic_(*model_.atomic()),
        layout_(unit.plan.records.at(id)), self_(argument(self_argument)),
        surroundings_{.self = self_, .stream = at(self_, layout_.stream_offset)} {}

  void define_start() {
    const bool may_start_later = unit.plan.models_within_families.contains(id_);
    if (!unit.economizes && !may_start_later)
      function.addFnAttr(seldom_run);
    configure();
    add_meters(*this, id_, self_);
    if (layout_.stream_offset == 0)
      surroundings_.stream = variable(unit.i64);
    if (layout_.stream_offset != 0 || program.functions[atomic_.initialize].effects.draws)
      store(call(ABI(devs_stream_key), {context, argument(2), argument(3)}), surroundings_.stream);
    Value* elapsed = invoke(*this, atomic_.initialize, surroundings_);
    check_invariants();
    Value* due = lifespan();
    const std::optional<source::Span> span = first_elapsed_span();
    if (span)
      due = call(ABI(devs_start_late), {context, unit.site(*span), due, elapsed});
    if (layout_.last_offset != 0 && (span || may_start_later))
      store(builder.CreateSub(call(ABI(devs_now), {context}), elapsed), at(self_, layout_.last_offset));
    store(may_start_later ? call(ABI(devs_time_after), {context, due}) : due, at(self_, offsetof(Component, due)));
    read_watches(*this, id_, self_);
    call(ABI(devs_set_current), {context, llvm::ConstantPointerNull::get(unit.pointer)});
    leave();
  }

  void define_configure() {
    function.addFnAttr(seldom_run);
    configure();
    call(ABI(devs_set_current), {context, llvm::ConstantPointerNull::get(unit.pointer)});
    leave();
  }

  void define_transition() {
    Value* bits = load(builder.getInt8Ty(), at(self_, offsetof(Component, flags)));
    Value* imminent = truth(builder.CreateAnd(bits, Component::imminent));
    Value* has_input =
        model_.inputs.empty() ? builder.getFalse() : truth(builder.CreateAnd(bits, Component::has_input));
    define_turn(model_.inputs.empty() ? builder.getTrue() : imminent, has_input, [&] { take_input(std::nullopt); });
  }

  void define_internal() {
    define_turn(builder.getTrue(), builder.getFalse(), [] {});
  }

  void define_external() {
    define_turn(builder.getFalse(), builder.getTrue(), [&] { take_input(std::nullopt); });
  }

  void define_receive(std::uint32_t port) {
    if (!atomic_.external)
      return define_turn(builder.getFalse(), builder.getTrue(), [&] {
        if (const std::optional<ir::FunctionId> handler = handler_of(port))
          take_message(model_.inputs[port], *handler, argument(3));
      });
    const Inbox& inbox = layout_.inboxes[port];
    put_in_inbox(*this, inbox, self_, retain(inbox.entry, argument(3)));
    // Each copy of a δext for the whole bag has code for every port, so with many they share one.
    constexpr std::size_t few_ports = 2;
    if (model_.inputs.size() <= few_ports)
      return define_external();
    call(external_function(unit, id_), {context, argument(1), self_});
    leave();
  }

  void define_count_awake() {
    Value* is_awake = spill(call(ABI(devs_waits), {context, self_}));
    const auto load_awake = [&] { return load(builder.getInt1Ty(), is_awake); };
    if (atomic_.idle)
      when(load_awake(), [&] { store(builder.CreateIsNull(invoke(*this, *atomic_.idle, surroundings_)), is_awake); });
    call(ABI(devs_set_awake), {context, at(self_, layout_.awake_offset), load_awake()});
    leave();
  }

private:
  /// A component's part in a step: its transitions, and then its new schedule. `external` takes its input.
  void define_turn(Value* imminent, Value* has_input, Action external) {
    lifespan_ = spill(number(0));
    rescheduled_ = spill(builder.getFalse());
    for (const ir::Move& move : atomic_.turn) {
      Value* is_taken = applies(move.when, imminent, has_input);
      if (is_taken == builder.getTrue())
        take(move, external);
      else if (is_taken != builder.getFalse())
        when(is_taken, [&] { take(move, external); });
    }

    const Lifespans possible = possible_lifespans(program, atomic_);
    const auto reschedule = [&] {
      if (layout_.last_offset != 0)
        store(call(ABI(devs_now), {context}), at(self_, layout_.last_offset));
      call(ABI(devs_reschedule), {context, argument(1), self_, load(unit.i64, lifespan_), code(possible.zero),
                                  code(possible.positive), code(possible.is_fixed)});
    };
    branch(rescheduled(), reschedule, [&] { call(ABI(devs_keep_schedule), {self_, code(possible.is_fixed)}); });
    read_watches(*this, id_, self_);
    if (layout_.awake_offset != 0)
      when(call(ABI(devs_counts_awake), {context}), [&] { call(awake_function(unit, id_), {context, self_}); });
    leave();
  }

  void configure() {
    call(ABI(devs_set_current), {context, self_});
    invoke(*this, atomic_.configure, surroundings_);
    const auto check_size = [&](const auto& array) {
      if (!array.is_array)
        return;
      Value* size = load_member(id_, self_, array.size_member);
      fail_if(builder.CreateIsNeg(size), array_site(unit, array.span, array.name), devs::Rule::NegativeSize, {size});
    };
    std::ranges::for_each(model_.inputs, check_size);
    std::ranges::for_each(atomic_.tallies, check_size);
    for (std::size_t index = 0; index < model_.outputs.size(); ++index)
      if (const ir::Port& port = model_.outputs[index]; port.is_array)
        call(ABI(devs_size_port),
             {context, array_site(unit, port.span, port.name), load(unit.i32, at(self_, layout_.route_offsets[index])),
              load_member(id_, self_, port.size_member)});
  }

  std::optional<source::Span> first_elapsed_span() const {
    std::optional<source::Span> span;
    ir::walk(program, program.functions[atomic_.initialize].body, {.on_stmt = [&](ir::StmtId, const ir::Stmt& stmt) {
               if (stmt.kind == ir::StmtKind::SetElapsed)
                 span = stmt.span;
             }});
    return span;
  }

  void check_invariants() {
    for (const ir::FunctionId invariant : atomic_.invariants)
      if (!unit.is_proved(invariant))
        fail_if(builder.CreateIsNull(invoke(*this, invariant, surroundings_)),
                unit.site(program.functions[invariant].span), devs::Rule::Invariant);
  }

  Value* lifespan() {
    if (!atomic_.time_advance)
      return number(devs::infinity);
    Value* time = invoke(*this, *atomic_.time_advance, surroundings_);
    if (!unit.is_proved(*atomic_.time_advance))
      fail_if(builder.CreateIsNeg(time), unit.site(program.functions[*atomic_.time_advance].span),
              devs::Rule::NegativeLifespan, {time});
    return time;
  }

  // Until the last transition of the step, a new schedule is only noted.
  Value* rescheduled() { return load(builder.getInt1Ty(), rescheduled_); }
  void note_reschedule() {
    store(lifespan(), lifespan_);
    store(builder.getTrue(), rescheduled_);
  }

  void take_internal() {
    if (atomic_.internal) {
      invoke(*this, *atomic_.internal, surroundings_);
      check_invariants();
    }
    note_reschedule();
  }

  Value* applies(ir::Move::When when, Value* imminent, Value* has_input) {
    using enum ir::Move::When;
    switch (when) {
    case Always:
      return builder.getTrue();
    case Imminent:
      return imminent;
    case HasInput:
      return has_input;
    case Both:
      return builder.CreateAnd(imminent, has_input);
    case OnlyImminent:
      return builder.CreateNot(has_input);
    case OnlyInput:
      return builder.CreateNot(imminent);
    case StillDue:
      break;
    }
    return imminent == builder.getFalse() ? imminent : builder.CreateAnd(imminent, builder.CreateNot(rescheduled()));
  }

  void take(const ir::Move& move, Action external) {
    only_gathers_ = move.transition == ir::Move::Transition::Gather;
    switch (move.transition) {
    case ir::Move::Transition::Internal:
      return take_internal();
    case ir::Move::Transition::External:
    case ir::Move::Transition::Gather:
      return external();
    case ir::Move::Transition::Confluent:
      return take_input(atomic_.confluent);
    case ir::Move::Transition::Prepare:
      invoke(*this, *move.function, surroundings_);
    }
  }

  void take_input(std::optional<ir::FunctionId> confluent) {
    for (std::size_t port = 0; port < model_.inputs.size(); ++port)
      if (const Inbox& inbox = layout_.inboxes[port]; model_.inputs[port].is_array && inbox.form != Inbox::Form::Folded)
        when(truth(list_of(inbox)), [&] { call(ABI(devs_sort_bag), {unit.type_info(inbox.list), list_of(inbox)}); });
    const std::optional<ir::FunctionId> whole_bag = confluent ? confluent : atomic_.external;
    if (whole_bag)
      take_external(*whole_bag, {});
    for (std::size_t port = 0; port < model_.inputs.size(); ++port)
      empty_inbox(model_.inputs[port], layout_.inboxes[port], whole_bag ? std::nullopt : handler_of(port));
  }

  std::optional<ir::FunctionId> handler_of(std::size_t port) const {
    return port < atomic_.handlers.size() ? atomic_.handlers[port] : std::nullopt;
  }

  Value* list_of(const Inbox& inbox) { return load(inbox.list, at(self_, inbox.list_offset)); }

  void empty_inbox(const ir::Port& port, const Inbox& inbox, std::optional<ir::FunctionId> handler) {
    if (inbox.fold)
      store(llvm::ConstantInt::get(inbox.fold->is_narrow ? unit.i32 : unit.i64, 0), at(self_, inbox.sum_offset));
    if (inbox.form == Inbox::Form::Folded && !inbox.counts)
      return;
    Value* count =
        inbox.counts ? widen(load(unit.i32, at(self_, inbox.count_offset))) : call(ABI(devs_length), {list_of(inbox)});
    if (inbox.counts)
      store(builder.getInt32(0), at(self_, inbox.count_offset));
    if (inbox.form == Inbox::Form::Folded) {
      if (handler)
        repeat(count, [&](Value*) { take_message(port, *handler, zero(inbox.entry)); });
      return;
    }

    when(truth(count), [&] {
      Value* list = list_of(inbox);
      Value* entries = builder.CreatePtrAdd(list, code(sizeof(devs::Block)));
      if (inbox.form == Inbox::Form::Queued)
        entries = builder.CreateSelect(truth(list), entries, at(self_, inbox.first_offset));
      if (handler)
        repeat(count, [&](Value* index) {
          take_message(port, *handler, load(inbox.entry, at(entries, index, types.layout(inbox.entry).size)));
        });
      const auto release_list = [&] {
        release(inbox.list, list);
        store(zero(inbox.list), at(self_, inbox.list_offset));
      };
      branch(truth(list), release_list, [&] { release(inbox.entry, load(inbox.entry, entries)); });
    });
  }

  void take_message(const ir::Port& port, ir::FunctionId handler, Value* entry) {
    std::vector<Value*> arguments;
    if (port.is_array)
      arguments.push_back(builder.CreateExtractValue(entry, 0));
    if (port.type != ir::signal_type)
      arguments.push_back(port.is_array ? builder.CreateExtractValue(entry, 1) : entry);
    take_external(handler, arguments);
  }

  void take_external(ir::FunctionId section, llvm::ArrayRef<Value*> arguments) {
    Surroundings surroundings = surroundings_;
    surroundings.elapsed = number(0);
    if (layout_.last_offset != 0) {
      Value* since_last = builder.CreateBinaryIntrinsic(llvm::Intrinsic::ssub_sat, call(ABI(devs_now), {context}),
                                                        load(unit.i64, at(self_, layout_.last_offset)));
      surroundings.elapsed = builder.CreateSelect(rescheduled(), number(0), since_last);
    }
    surroundings.remaining = number(0);
    if (contains_op(program, program.functions[section].body, ir::Op::Remaining)) {
      Value* left = call(ABI(devs_remaining), {context, self_});
      Value* whole = call(ABI(devs_whole_lifespan), {context, load(unit.i64, lifespan_)});
      surroundings.remaining = builder.CreateSelect(rescheduled(), whole, left);
    }
    Value* kept = invoke(*this, section, surroundings, arguments);
    if (only_gathers_)
      return;
    check_invariants();
    when(builder.CreateNot(kept), [&] { note_reschedule(); });
  }

  ir::ModelId id_;
  const ir::Model& model_;
  const ir::Atomic& atomic_;
  const RecordLayout& layout_;
  Value* self_;
  Surroundings surroundings_;
  Value* lifespan_ = nullptr;
  Value* rescheduled_ = nullptr;
  bool only_gathers_ = false; ///< in the move that is being written
};

llvm::Function* external_function(Unit& unit, ir::ModelId model) {
  return unit.function(unit.model_name(model) + ".external", unit.nothing, {unit.pointer, unit.pointer, unit.pointer},
                       [&unit, model](llvm::Function& function) {
                         function.addFnAttr(llvm::Attribute::NoInline);
                         AtomicFrame(unit, function, model, 2).define_external();
                       });
}

} // namespace

llvm::Function* start_function(Unit& unit, ir::ModelId model) {
  return unit.function(
      unit.model_name(model) + ".start", unit.nothing, {unit.pointer, unit.pointer, unit.i32, unit.i32},
      [&unit, model](llvm::Function& function) { AtomicFrame(unit, function, model, 1).define_start(); });
}

llvm::Function* configure_function(Unit& unit, ir::ModelId model) {
  return unit.function(
      unit.model_name(model) + ".configure_alone", unit.nothing, {unit.pointer, unit.pointer},
      [&unit, model](llvm::Function& function) { AtomicFrame(unit, function, model, 1).define_configure(); });
}

llvm::Function* internal_function(Unit& unit, ir::ModelId model) {
  return unit.function(unit.model_name(model) + ".internal", unit.nothing, {unit.pointer, unit.pointer, unit.pointer},
                       [&unit, model](llvm::Function& function) {
                         function.addFnAttr(llvm::Attribute::AlwaysInline);
                         AtomicFrame(unit, function, model, 2).define_internal();
                       });
}

llvm::Function* receive_function(Unit& unit, PortRef input) {
  return unit.function(unit.model_name(input.model) + ".receive." + input.in(unit.program).name, unit.nothing,
                       {unit.pointer, unit.pointer, unit.pointer, unit.llvm_type(unit.plan.inbox(input).entry)},
                       [&unit, input](llvm::Function& function) {
                         AtomicFrame(unit, function, input.model, 2).define_receive(input.port);
                       });
}

llvm::Function* awake_function(Unit& unit, ir::ModelId model) {
  return unit.function(
      unit.model_name(model) + ".count_awake", unit.nothing, {unit.pointer, unit.pointer},
      [&unit, model](llvm::Function& function) { AtomicFrame(unit, function, model, 1).define_count_awake(); });
}

void define_transition(Unit& unit, llvm::Function& function, ir::ModelId model) {
  AtomicFrame(unit, function, model, 2).define_transition();
}

} // namespace devsc::codegen
