#pragma once

#include "syntax/member.h"

namespace devsc::syntax {

/// `S { … }`
struct StateSection {
  std::vector<Field> fields;
};

/// `s0 { … }`
struct InitialSection {
  Block body;
};

/// `ta = e;` or `ta { … }`
struct TimeAdvanceSection {
  std::variant<ExprPtr, Block> body;
};

/// `λ { … }`
struct OutputSection {
  Block body;
};

/// `δint { … }`
struct InternalSection {
  Block body;
};

/// `δext port[index](value) { … }`; without a port, the transition for the whole bag.
struct ExternalSection {
  std::optional<Name> port;
  std::optional<Name> index;
  std::optional<Name> value;
  Block body;
};

/// The three forms of `δcon = …;`. The parser rejects any other.
enum class ConfluentOrder : std::uint8_t { InternalThenExternal, ExternalThenInternal, ExternalOnly };

struct ConfluentSection {
  std::variant<ConfluentOrder, Block> body;
};

/// `idle = e;`
struct Idle {
  ExprPtr condition;
};

struct Tally {
  Name name;
  ExprPtr size; ///< Null unless it is an array.
};

/// `background process name(parameters) -> Result { … }`
struct Process {
  Function function; ///< With a body, and without type parameters.
  bool is_background = false;
};

/// `resource name[i in 0..<n] = capacity;`
struct Resource {
  Name name;
  std::optional<IndexBinder> index;
  ExprPtr capacity;
};

/// `der field[i in 0..<n] = rate;`
struct Equation {
  Name field;
  std::optional<IndexBinder> index;
  ExprPtr rate;
};

/// `tolerance relative: r, absolute: a;`
struct Tolerance {
  std::vector<Argument> bounds;
};

struct Section {
  Span span;
  Span keyword; ///< Its first word, in the spelling that was used.
  std::string doc;
  std::variant<PortSection, StateSection, InitialSection, TimeAdvanceSection, OutputSection, InternalSection,
               ExternalSection, ConfluentSection, Requires, Invariant, Watch, Tally, Idle, Function, Process, Resource,
               Equation, Tolerance>
      node;
};

struct Atomic {
  ModelHead head;
  std::vector<Section> sections; ///< As written: the checker reports a repeated one.
};

} // namespace devsc::syntax
