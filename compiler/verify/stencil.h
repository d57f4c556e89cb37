#pragma once

#include "verify/flows.h"

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace devsc::verify {

/// What becomes of one scalar in a component's state.
enum class Role : std::uint8_t {
  Kept,
  Blank,   ///< it is made zero
  Time,    ///< it may be a handle
  Key,     ///< the same, within the key of a map or heap
  Ticket,  ///< only its order among the others matters
  Counter, ///< from which those come
  Name,    ///< see Mark::Name
};

/// A saved state with *holes* in place of the numbers that are yet to be decided.
struct Stencil {
  struct Hole {
    std::uint32_t offset;
    Role role;
    std::int64_t value;
  };

  /// Appends the state, with the values that the holes now have.
  void fill(std::string& out) const;

  std::string bytes;
  std::vector<Hole> holes;
};

/// Where the scalars of each role are in the saved state of one atomic model.
class Layout {
public:
  /// Is given a scalar's node and type. It need not tell a Key from a Time.
  using Casting = std::function<Role(Node, ir::TypeKind)>;

  Layout() = default;
  Layout(const ir::Program& program, const Flows& flows, ir::ModelId model, const Casting& casting);

  /// Whether every scalar is kept.
  bool is_plain() const { return is_plain_; }
  /// Also blanks the random stream.
  void cut(std::string_view state, Stencil& stencil) const;

private:
  struct Part {
    ir::TypeKind kind;
    Role role = Role::Kept;
    bool is_tagged = false;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> parts; ///< each with the variant in which it is in use
  };

  class Maker;

  void cut(const Part& part, bool is_in_use, std::string_view& state, Stencil& stencil) const;

  std::vector<Part> parts_;
  std::vector<std::uint32_t> fields_;
  bool is_plain_ = true;
};

} // namespace devsc::verify
