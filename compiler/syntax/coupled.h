#pragma once

#include "syntax/member.h"

namespace devsc::syntax {

struct CoupledItem;

struct CoupledBlock {
  Span span;
  std::vector<CoupledItem> items;
  /// A syntax error lies inside, at any depth, so a component or a coupling may be missing.
  bool damaged = false;
};

/// `component name[indices] = model(arguments);`
struct Component {
  Name name;
  std::vector<IndexBinder> indices;
  NamedType model;
  Span model_span;
  std::vector<Argument> arguments;
};

/// `component name[key]: model;`
struct Family {
  Name name;
  TypePtr key;
  NamedType model;
  Span model_span;
};

/// `cpu`, `node[i]` or `cell[x, y]`.
struct ComponentRef {
  Span span;
  Name name;
  std::vector<ExprPtr> indices;
};

/// `component.port[index]`; without a component, a port of the model itself.
struct Endpoint {
  Span span;
  std::optional<ComponentRef> component;
  Name port;
  ExprPtr index; ///< Null if not written.
};

/// `endpoint(translation)`
struct Delivery {
  Endpoint endpoint;
  ExprPtr translation; ///< Null if not written.
};

/// `new member(arguments)`, as a receiver or an item.
struct Creation {
  Span span;
  ComponentRef member;
  std::vector<Argument> arguments;
};

/// `delete member`
struct Deletion {
  Span span;
  ComponentRef member;
};

using CouplingTarget = std::variant<Delivery, Creation, Deletion>;

/// `from(message) -> target, … for loop after delay when filter;`
struct Coupling {
  Endpoint from;
  std::optional<Name> message;
  std::vector<CouplingTarget> targets; ///< Empty only after a syntax error.
  std::optional<LoopHead> loop;
  ExprPtr delay, filter; ///< Null if not written.
};

struct Select {
  std::vector<ComponentRef> components;
};

struct CoupledFor {
  LoopHead head;
  CoupledBlock body;
};

struct CoupledBranch {
  ExprPtr condition;
  CoupledBlock body;
  std::optional<Name> binding; ///< The `v` of `if let v = x`, whose condition is `x`.
};

struct CoupledIf {
  std::vector<CoupledBranch> branches;
  std::optional<CoupledBlock> otherwise;
};

/// Any item parses at any depth: the checker reports one that is misplaced, and a `var`.
struct CoupledItem {
  Span span;
  Span keyword; ///< Its first word.
  std::string doc;
  std::variant<PortSection, Requires, Invariant, Watch, Component, Family, Creation, Coupling, Select, LetStmt,
               CoupledFor, CoupledIf>
      node;
};

struct Coupled {
  ModelHead head;
  CoupledBlock body;
};

} // namespace devsc::syntax
