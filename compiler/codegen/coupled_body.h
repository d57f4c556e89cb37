#pragma once

#include "codegen/body.h"

#include <functional>
#include <map>
#include <vector>

namespace devsc::codegen {

/// Generates the body of a coupled model, which builds its part of the network, and the closures that it leaves
/// behind: computed couplings, the arrivals of their letters, invariants and watches.
class CoupledBody : public Body {
public:
  CoupledBody(Unit& unit, llvm::Function& target, ir::FunctionId source);

  // couplings.cpp
  void define_bundle(const Bundle& bundle);
  // delays.cpp
  void define_arrival(ir::CouplingId id);

private:
  struct Range {
    Value* low;
    Value* count;
  };

  /// What a `component` declaration made. Elements are records of an atomic model, or instances of a coupled one.
  /// For a family, `first` is its number.
  struct Group {
    Value* number;
    Value* first;
    std::vector<Range> ranges;
  };

  /// A closure's environment holds some locals and then some ints, as the fields of a struct.
  struct Captures {
    std::vector<std::uint32_t> locals;
    std::vector<Value*> numbers;
  };

  /// An element, as in a Group, and the index into its port array; null for any other port.
  struct Destination {
    Value* element;
    Value* index;
  };

  // coupled_body.cpp
  void generate_structure(const ir::Stmt& stmt) override;
  void generate_port_size(const ir::Stmt& stmt);
  void generate_component(ir::ComponentId id);
  void generate_select(const ir::Stmt& stmt);
  Value* index_offset(ir::ComponentId component, ir::ExprId index, Range range);
  Value* element_offset(ir::ComponentId component, const std::vector<ir::ExprId>& indices);
  llvm::StructType* environment_type(const std::vector<std::uint32_t>& locals, std::size_t numbers);
  std::uint32_t environment_words(const Captures& captures);
  /// Gives the address of an environment that has no references of its own.
  Value* borrow(const Captures& captures);
  /// Gives the address of one that has, and its size in words.
  std::pair<Value*, Value*> capture(const Captures& captures);
  /// Restores the locals, and gives the ints.
  std::vector<Value*> restore(Value* environment, const std::vector<std::uint32_t>& locals, std::size_t numbers);

  // couplings.cpp
  void generate_bundle(const Bundle& bundle);
  /// Where the messages of a bundle come from.
  struct Source {
    Value* node;
    Value* vertex;
  };
  void generate_computed(const Bundle& bundle, Source source);
  Source find_source(const ir::Coupling& coupling);
  void add_edge(const ir::Coupling& coupling, Source source, Frame::Action add);
  Value* element_of(const ir::Endpoint& end);
  Value* port_node(PortRef port, Value* element, const ir::Endpoint& end, Value* index);
  Value* element_node(PortRef port, Value* node, const ir::Endpoint& end, Value* index);
  Value* input_index(PortRef port, Value* record, const ir::Endpoint& end, Value* index);
  void check_delivery(PortRef to, Value* element, const ir::Endpoint& end, Value* message);
  void check_port_index(const ir::Coupling& coupling, Destination destination);
  std::vector<Value*> fix_destination(const ir::Coupling& coupling);
  Destination complete_destination(ir::CouplingId id);
  void run_coupling(ir::CouplingId id);
  Operand translate(const ir::Coupling& coupling);
  /// `message` is called once the destination has been checked.
  void pass_on(const ir::Coupling& coupling, Value* outbox, Destination destination,
               llvm::function_ref<Operand()> message);

  // families.cpp
  Value* pack(ir::TypeId tuple, llvm::ArrayRef<Value*> fields);
  void release_packed(ir::TypeId tuple, Value* address);
  /// Gives the address of a birth that owns its key and arguments.
  Value* make_birth(const ir::Coupling& coupling);
  void request_birth(ir::ComponentId family, source::Span span, Value* birth);
  void generate_first_member(const ir::Stmt& stmt);
  void run_coupling_to_member(const ir::Coupling& coupling);
  /// The address of the key of the member that the message is leaving.
  Value* sender_key(ir::ComponentId family);
  Value* family_of(const ir::Expr& expr);
  Value* read_family(const ir::Expr& expr);

  // delays.cpp
  void post(ir::CouplingId id);
  Value* make_contents(ir::CouplingId id, Destination& destination);

  // survey.cpp
  Value* vertex_of(const ir::Coupling& coupling, Destination destination);
  Value* least_delay(const ir::Coupling& coupling);
  Value* known_bound(const ir::Coupling& coupling, ir::ExprId delay);
  void survey_link(source::Span span, Value* from, Value* to, Value* least_delay);
  void survey_bundle(const Bundle& bundle, Value* from, const std::vector<std::vector<Value*>>& fixed);
  void tie_network(source::Span span);
  void tie_instance(source::Span span, Frame::Action add_observer);

  // observers.cpp
  /// A function for that code, which takes the context and some environments.
  llvm::Function* closure(std::string_view kind, ir::ExprId code, llvm::Type* result, std::size_t environments,
                          const std::function<void(CoupledBody&)>& define);
  void generate_invariant(const ir::Stmt& stmt);
  void define_invariant(const ir::Stmt& stmt);
  void generate_watch(const ir::Stmt& stmt);
  void define_watch(const ir::Stmt& stmt);
  void define_watch_reading(const ir::Stmt& stmt);
  std::pair<Value*, Value*> read_watch(const ir::Stmt& stmt);
  Operand observe(const ir::Expr& expr) override;
  Operand component_member(const ir::Expr& expr);
  Value* find_owner(const ir::Expr& expr);
  Value* find_component(const ir::Expr& expr);
  Value* kept_sum(const ir::Expr& expr);
  Value* add_term();
  void hold_for_sum(const Captures& captures);

  ir::ModelId owner_{};
  std::map<ir::ComponentId, Group> groups_;
  std::map<ir::CouplingId, std::vector<Value*>> fixed_; ///< in the code of a bundle: as from `fix_destination`
  std::vector<Captures> term_captures_;                 ///< for each kept sum whose loop is being generated
};

/// Takes the context, an outbox, the environment and the message.
llvm::Function* computed_bundle(Unit& unit, const Bundle& bundle, Sending sending);

/// For devs::DelayInfo::arrive.
llvm::Function* arrival_function(Unit& unit, ir::CouplingId id);

/// For devs::DeclarationInfo::make.
llvm::Function* member_function(Unit& unit, ir::ComponentId family);

/// Makes element number `element` of a group, taking the arguments.
void make_component(Frame& frame, ir::ModelId id, source::Span span, Value* group, Value* element,
                    llvm::ArrayRef<Value*> arguments);

} // namespace devsc::codegen
