#pragma once

#include "check/check.h"
#include "check/codes.h"
#include "syntax/ast.h"

#include <array>
#include <deque>
#include <fmt/core.h>
#include <map>
#include <set>
#include <span>
#include <tuple>

/// Declarations are checked on demand, so that their order does not matter: first the part that their users need (a
/// type, a signature, ports), and their bodies later. What is wrong is reported once and becomes the error type or
/// Op::Error, about which nothing more is said.
namespace devsc::check {

using ir::ExprId;
using ir::FunctionId;
using ir::Op;
using ir::StmtId;
using ir::StmtKind;
using ir::TypeId;
using ir::TypeKind;
using source::Diagnostic;
using source::Span;

class Lookout;
struct AtomicInfo;
struct Context;
struct Module;
struct Symbol;

/// A function that is the argument of a model: one of a file, or else a built-in.
struct NamedFunction {
  const Symbol* symbol = nullptr;
  std::string name;

  friend auto operator<=>(const NamedFunction&, const NamedFunction&) = default;
};

/// In a survey, the error type stands for a function that is not known.
using TypeArgument = std::variant<TypeId, NamedFunction, ir::ModelId>;

using ParameterKind = syntax::TypeParameter::Kind;

NameKind name_kind(ParameterKind kind);

struct TypeBinding {
  const syntax::Name* name = nullptr;
  ParameterKind kind = ParameterKind::Type;
  TypeArgument argument;
};

/// The surroundings of a declaration, with its type arguments filled in.
struct Environment {
  Context& context;
  const Module& module;
  bool damaged = false; ///< by a syntax error, which may have swallowed the declaration of a name
  AtomicInfo* atomic = nullptr;
  std::vector<TypeBinding> type_arguments;

  std::string instance;              ///< as in `Fifo<Job>`
  const Environment* user = nullptr; ///< where that was first asked for
  Span use;

  /// The innermost type parameter of that name and kind; null if there is none.
  const TypeBinding* find_binding(std::string_view name, ParameterKind kind) const;
  /// Its argument, with this use recorded.
  const TypeArgument* use_binding(const syntax::Name& name, ParameterKind kind) const;

  /// Reports an error, unless one of its kind is already at that place, and says which use of a generic led to it.
  Diagnostic& error(source::Code code, Span span, std::string message) const;
  Diagnostic& warning(source::Code code, Span span, std::string message) const;
  /// Reports that `name` is none of `known`, unless a syntax error may be the cause.
  Diagnostic& unknown(source::Code code, const syntax::Name& name, std::string message,
                      const std::vector<std::string>& known, bool may_be_lost) const;
};

/// A declaration at the top level of a file.
struct Symbol {
  const syntax::Declaration& declaration;
  const syntax::Name& name;
  const Environment& environment;

  template <class Node>
  const Node* as() const {
    return std::get_if<Node>(&declaration.node);
  }
};

struct Module {
  syntax::File file;
  std::map<std::string, Symbol> symbols;
  /// The enums that have a variant of each name; for one with payloads, its tag.
  std::map<std::string, std::set<TypeId>> variants, public_variants;
  struct Alias {
    Span span;
    const Module* module = nullptr; ///< null if it could not be read
  };
  std::map<std::string, Alias> aliases;
  std::vector<const Module*> path_imports, library_imports;
  std::vector<const Module*> exports; ///< those imports whose names it offers too
  bool incomplete = false;            ///< a syntax error or a failed import may hide declarations
  bool offers_too_little = false;     ///< the same, for those who import it
  std::string library;                ///< the name by which it is imported, if not only by its path
  bool is_of_library = false;         ///< whether it is a library, or a file that one brought in
};

/// A parameter of a function or model, or a field of a struct: something that takes an argument.
struct Slot {
  syntax::Name name;
  TypeId type{};
  std::optional<FunctionId> default_value; ///< takes the earlier parameters, or nothing for a field
  std::string doc;
};

/// Also for an enum with payloads.
struct StructInfo {
  const Symbol& symbol;
  std::vector<Slot> fields;
  bool complete = false;
  std::size_t size = 0; ///< as limits::struct_fields counts
};

struct FunctionInfo {
  FunctionId id{};
  std::vector<Slot> parameters;
  bool complete = false;
};

struct ModelInfo {
  ir::ModelId id{};
  const Symbol& symbol;
  const Environment& environment;
  std::vector<Slot> parameters;
  const AtomicInfo* atomic = nullptr;
};

/// A `seize`, whose key gets its type when all of the model's are known.
struct Request {
  ir::Function& function;
  StmtId statement{};
  std::vector<std::uint32_t> resources; ///< declarations
  std::optional<ExprId> key;
};

/// What an atomic model has besides if it has a process, a resource or an equation.
struct ProcessInfo {
  std::map<std::string, const syntax::Section*> processes;
  std::vector<FunctionId> ids;
  std::vector<std::string> resource_docs;
  /// For each resource: the number of its first element, and its first and last index, as literals or members.
  std::vector<std::array<ExprId, 3>> extents;
  std::vector<Request> requests;
  std::vector<TypeId> key_types;          ///< each once
  std::vector<std::size_t> key_positions; ///< among those, for each resource
};

struct AtomicInfo {
  ir::Model& model;
  ir::ModelId id{};
  const Environment* environment = nullptr; ///< of its sections and functions
  std::map<std::string, const syntax::Section*> functions;
  std::map<std::uint32_t, std::string> member_docs;
  std::map<std::string, std::uint32_t> derived; ///< members, by the text of their expressions
  ir::Block derivations;
  std::optional<ProcessInfo> processes;
  bool faulty = false; ///< an error was reported inside it

  ir::Atomic& parts() const { return std::get<ir::Atomic>(model.kind); }
};

/// The kind of place where code stands, which decides what it may do.
enum class Site : std::uint8_t {
  Function,
  Constant,
  Default, ///< of a model's parameter or a struct's field
  Requires,
  Size, ///< of an array of ports or statistics
  Capacity,
  FieldType, ///< or that of a port
  Start,
  Initial,
  TimeAdvance,
  Output,
  Internal,
  Handler,
  WholeBag,
  Confluent,
  Process,
  Condition, ///< that a process waits for
  Equation,
  Tolerance,
  Invariant,
  Watch,
  Idle,
  Network,
  Coupling,
  NetworkInvariant,
};

/// Code whose effects are judged when those of every function are known.
struct Restriction {
  const Environment& environment;
  Site site{};
  std::variant<ExprId, FunctionId> code;
  std::uint32_t first_unset_field = UINT32_MAX; ///< a member; the fields from it on have no value yet
};

/// The state of one compilation.
struct Context {
  const source::SourceSet& sources;
  const Options& options;
  source::Diagnostics& diagnostics;
  Lookout* lookout = nullptr; ///< set only for a Guide
  ir::Program program;

  std::map<source::FileId, Module> modules;
  std::deque<Environment> environments;
  std::size_t instance_count = 0;
  std::size_t nesting = 0;
  bool lacks_a_type = false; ///< one is unknown or wrong, so there may be variants that nothing is known of

  // An empty optional marks one that is being worked out.
  std::map<const Symbol*, std::optional<ExprId>> constants;
  std::map<const Symbol*, std::optional<TypeId>> aliases;
  std::map<TypeId, std::vector<syntax::Name>> variant_names;
  std::map<TypeId, const Symbol*> payload_enums; ///< by their tags
  std::map<TypeId, StructInfo> structs;
  std::map<std::tuple<const syntax::Function*, const Environment*, std::vector<TypeId>>, FunctionInfo> functions;
  std::map<std::pair<const Symbol*, std::vector<TypeArgument>>, ir::ModelId> model_ids;
  std::map<ir::ModelId, ModelInfo> models;
  std::deque<AtomicInfo> atomics;
  // The models that stand for parameters in a survey.
  std::deque<syntax::Declaration> stand_in_declarations;
  std::deque<Symbol> stand_in_symbols;

  std::map<FunctionId, std::function<void()>> unchecked_bodies;
  std::set<FunctionId> open_bodies;
  std::deque<std::function<void()>> after_bodies;
  std::vector<Restriction> restrictions;

  std::set<std::pair<Span, std::string_view>> reported;
  source::Diagnostics withheld; ///< repeats, and errors that follow from others

  /// Checks the body of the function now, unless that has begun already.
  void check_body(FunctionId function);
  /// Checks every body, then does what waits for that, until no work is left.
  void finish_bodies();

  void record(Span use, Span definition, NameKind kind, const std::string& type = "", const std::string& doc = "",
              Referent referent = {}) const;
  void record(Span use, Span definition, NameKind kind, TypeId type, const std::string& doc = "") const;
};

/// Counts one level of the checker's own recursion while it lives.
class Nested {
public:
  explicit Nested(Context& context) : context_(context) { ++context_.nesting; }
  Nested(const Nested&) = delete;
  Nested& operator=(const Nested&) = delete;
  ~Nested() { --context_.nesting; }

  /// Whether it is too deep to start on another declaration, which is then reported.
  bool refuses(const Environment& environment, Span use) const;

private:
  Context& context_;
};

/// The environment of a generic declaration for one use, or `declared` itself if it has no type parameters.
/// Null if a limit is passed.
const Environment* instantiate(const Environment& declared, const syntax::Name& name,
                               const std::vector<TypeBinding>& bindings, const Environment& user, Span use);
const Environment* instantiate(const Environment& declared, const syntax::Name& name,
                               std::span<const syntax::Name> parameters, const std::vector<TypeId>& arguments,
                               const Environment& user, Span use);

/// Reports the names that are declared twice.
class UniqueNames {
public:
  explicit UniqueNames(const Environment& environment) : environment_(environment) {}
  /// False for a repeat, and for a name lost to a syntax error.
  bool add(const syntax::Name& name);

private:
  const Environment& environment_;
  std::map<std::string, Span> seen_;
};

Diagnostic& report_duplicate(const Environment& environment, const syntax::Name& name, Span first);
void report_cycle(const Environment& environment, const syntax::Name& name, Span use);
/// Whether `count` is within limits::alternatives; if not, that is reported.
bool few_enough(const Environment& environment, std::size_t count, std::string_view what, Span span);

} // namespace devsc::check
