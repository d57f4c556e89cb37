#pragma once

// What a compiled program offers the runtime. It is private to one release: object files are not kept across releases.

#include "devs/arithmetic.h"
#include "devs/type_info.h"

#include <cstdint>

namespace devs {

class Population;
class Post;
class Splitter;
struct Context;
struct DirectSteps;
struct EquationsInfo;
struct Meter;
struct ProcessesInfo;
struct Stream;

/// Up to this many components, looking at each is quicker than a queue.
inline constexpr std::uint32_t tiny_network = 6;

/// The start of an atomic component's record. Its parameters, fields, inboxes and routes follow, as its model lays out.
struct Component {
  static constexpr std::uint8_t imminent = 1, has_input = 2, kept_schedule = 4;
  /// Where `ModelInfo::has_fixed_lifespan`: the queue has a timer for it, no later than any time at which it can be
  /// due.
  static constexpr std::uint8_t has_timer = 8;

  Time due;
  std::uint32_t id; ///< no other living component has the same; see `Network::fixed_count`
  std::uint16_t model;
  std::uint8_t flags;
  std::uint8_t first_model_byte; ///< already the model's to use
};

/// A place in the source at which a run can fail.
struct Site {
  const char* file;
  const char* line_text;
  const char* subject; ///< what is checked there, such as "field `level`"; may be empty
  std::uint32_t line, column;
};

struct ParameterInfo {
  const char* name;
  const char* doc;
  const char* default_text; ///< as written; null if there is no default
  const TypeInfo* type;
  std::uint32_t offset; ///< in the arguments that `ProgramInfo::build` takes
  /// Stores the default, given the arguments before it.
  void (*write_default)(Context* context, void* arguments);
};

struct PortInfo {
  const char* name;
  const char* doc;
  const TypeInfo* type;         ///< with `int` for a range that parameters bound
  const TypeInfo* bounded_type; ///< with those ranges; null if there is none
  bool is_array;
  bool is_resumed;            ///< a port of a coupled model from which a message goes on after a computed coupling
  std::uint32_t size_offset;  ///< an atomic model's array: where the record has its size, an int64
  std::uint32_t route_offset; ///< an atomic model's output: where the record has the start of its routes
  std::uint32_t route_kind; ///< an atomic model's input: the kind of the routes that end here; else of those that start
                            ///< here, if there is one kind
  /// Sends a value along the routes that start at `routes`. Only the top model's inputs have this, and the outputs of
  /// a model with `run_output`.
  void (*send)(Context* context, std::uint32_t routes, const void* value);
  /// As `send`, for an input of the top model that every part of a split run is given.
  void (*enter)(Context* context, std::uint32_t routes, const void* value);
};

/// A `watch`, a `tally` or a `resource`. Values are reals: times in seconds, bools 0 or 1.
struct StatisticInfo {
  const char* name;
  bool is_watch;
  bool is_resource; ///< each element has three meters: its utilisation, its length and its wait
  bool is_time;     ///< of a tally: some `record` gives it a time
  bool is_array;
  std::uint32_t place;                   ///< a component's rows are in the order of this, and then of their meters
  std::uint32_t low_offset, size_offset; ///< of an atomic model's array: where the record has them; a tally starts at 0
  Slice<const char*> labels;             ///< the variants that index an array, if an enum does
  /// Feeds a meter of a continuous watch with what it has not seen before `until`. Null for any other statistic.
  void (*feed)(Context* context, Meter* meter, Time until);
};

/// A `sum` in an invariant or watch of a coupled model; see kernel/kept_sums.h.
struct SumInfo {
  /// Takes the locals that the whole sum reads, and those of one round of its loop.
  std::int64_t (*term)(Context* context, const std::uint64_t* environment, const std::uint64_t* term_environment);
  std::uint32_t environment_words, term_words;
  std::uint32_t site; ///< no other sum of the program has the same
  bool is_time;
};

struct Extent {
  std::uint32_t offset, size;
};

struct ModelInfo {
  const char* name;
  const char* doc;
  bool is_atomic;
  bool is_classic;
  bool has_statistics; ///< it declares a watch, a tally or a resource
  Slice<PortInfo> inputs, outputs;

  // Atomic models only. An offset of 0 means that the model needs no such thing.
  bool may_wait;           ///< its `ta` can be positive and finite
  bool has_fixed_lifespan; ///< only one such value, so that input can only move its due time later
  bool has_direct_step;
  std::uint32_t record_size;
  std::uint32_t last_offset;       ///< the time at which t_e was 0
  std::uint32_t stream_offset;     ///< its random stream
  std::uint32_t meters_offset;     ///< the number of its first meter
  std::uint32_t key_offset;        ///< a copy of `Member::small_key` or `large_key`, if it is a member
  Slice<FieldInfo> parameters;     ///< only of a model that a member of a family may be or contain
  Slice<FieldInfo> fields;         ///< those that are shown
  Slice<FieldInfo> state;          ///< those, and those of its scheduler
  Slice<Extent> inboxes;           ///< all zero between steps
  Slice<StatisticInfo> statistics; ///< its watches, its tallies, then its resources
  const ProcessesInfo* processes;  ///< null if it has no process, resource or equation
  const EquationsInfo* equations;  ///< null if it has none
  /// Brings `Context::awake` up to date for a component. Null if the model can never be awake, or none can be idle.
  void (*count_awake)(Context* context, Component* component);
  /// λ alone, where it may do enough work to be worth a thread; else null.
  void (*run_output)(Context* context, Component* component);
  /// Runs λ without sending, and lists its first few receivers from `out` on. Null if that could show or take long.
  const Component** (*find_receivers)(Context* context, const Component* component, const Component** out);
};

/// A `component` declaration.
struct DeclarationInfo {
  const char* name;
  std::uint32_t model;
  std::uint32_t index_count;
  std::uint32_t place; ///< how many bytes of its file come before it

  // Families only.
  const TypeInfo* birth; ///< a struct of a member's key and then its arguments
  /// Makes the one element of the group, and takes over the arguments.
  void (*make)(Context* context, std::uint32_t group, const void* birth);

  const TypeInfo& key() const { return *birth->fields[0].type; }
  Slice<FieldInfo> arguments() const { return {birth->fields.data + 1, birth->fields.size - 1}; }
};

/// A coupling with `after`, and one receiver.
struct DelayInfo {
  enum class Action : std::uint32_t { Send, New, Delete };

  const Site* site;
  /// A struct of a member's key, the index into a port array, and the value or the arguments: each if there is one.
  const TypeInfo* contents;
  Action action;
  std::uint32_t declaration; ///< of the receiver; 0 for an output of the model that has the coupling
  std::uint32_t port;        ///< for `Send`
  std::uint32_t owner;       ///< the model that has the coupling
  std::uint32_t ordinal;     ///< how many delayed receivers that model has before it, in couplings of the site's line
  /// The target is a family, or else the number of a record or an instance.
  void (*arrive)(Context* context, std::uint32_t target, const void* contents);
};

/// Where the routes of one kind end.
struct RouteKindInfo {
  enum class End : std::uint32_t { TopOutput, AtomicInput, Computed };
  End end;
  std::uint32_t model, port; ///< AtomicInput
};

inline constexpr std::uint32_t top_output_route = 0;

struct ProgramInfo {
  std::int64_t ticks_per_second;
  Slice<ModelInfo> models;             ///< the top model first
  Slice<DeclarationInfo> declarations; ///< the first stands for the top model
  Slice<ParameterInfo> parameters;     ///< of the top model
  Slice<RouteKindInfo> route_kinds;
  Slice<DelayInfo> delays;
  Slice<char> sources; ///< the first frame of its snapshots
  std::uint32_t arguments_size;
  std::uint32_t constants_size;

  bool bag_order_matters;   ///< some model can tell in which order its messages were sent
  bool prints;              ///< so the order of transitions shows too
  bool may_idle;            ///< some model has `idle`
  bool has_observers;       ///< some coupled model has an invariant or a watch
  bool is_always_tiny;      ///< whatever its parameters
  bool needs_route_details; ///< some port has routes of more than one kind, or into port arrays

  // Null without a family, or without a delay, and then their code is not linked. The caller owns the result.
  Population* (*make_population)(Context* context);
  Post* (*make_post)(Context* context);
  const Splitter* (*splitter)(); ///< null without a delay
  const Site* split_obstacle;    ///< may be null. Its subject says why no run can be split

  void (*make_constants)(Context* context);
  void (*build)(Context* context, const void* arguments);
  /// Runs λ of each component and routes its messages, adding receivers to the context's active list.
  void (*run_outputs)(Context* context, Component* const* begin, Component* const* end);
  /// Runs the transition that each component's flags call for, and adds it to the context's `soon` or `later` list.
  void (*run_transitions)(Context* context, Component* const* begin, Component* const* end);
  /// Takes direct steps for as long as it can. Null if no model has one.
  void (*run_direct_steps)(Context* context, DirectSteps* run);
};

} // namespace devs
