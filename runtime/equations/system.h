#pragma once

#include "devs/equations_info.h"
#include "equations/branches.h"
#include "kernel/context.h"
#include "kernel/violation.h"

#include <span>
#include <string>

namespace devs {

inline const EquationsInfo& equations_of(const Context& context, const Component& component) {
  return *context.program->models[component.model].equations;
}

/// Gives the continuous fields the values that their curve has now, if there is one.
void follow_curve(Context& context, Component& component);

/// Makes a list of reals safe to write, with its items side by side.
double* writable_reals(Pool& pool, Block*& list);
/// The same for a list that is to have this length, and whose items are of no more use.
double* blank_reals(Pool& pool, Block*& list, std::size_t length);

/// A component's unknowns, while code is tried on other values and times. The fields and the context are as before
/// when it ends.
class System {
public:
  /// Throws a Violation if a list lacks items that have an equation.
  System(Context& context, Component& component);
  System(const System&) = delete;
  System& operator=(const System&) = delete;
  ~System();

  std::size_t size() const { return present_.size(); }
  /// The values of the unknowns at `now`.
  const Reals& present() const { return present_; }
  Reals zeros(std::size_t vectors = 1) const { return {size() * vectors, 0.0, pool}; }

  void put(const double* values);
  /// Puts the values of the curve at so many ticks into its step.
  void put_curve(double ticks);
  /// The same, and the code also sees that time.
  void go_to(Time time);

  /// Runs code on values that the solution may never take. False if it fails.
  template <class Code>
  bool survives(const Code& code) {
    try {
      code();
      return true;
    } catch (const Violation&) {
      context.call_depth = call_depth_;
      return false;
    }
  }

  /// A fault at the equation of the unknown. The rule has its name between `before` and `after`.
  [[noreturn]] void fail(std::size_t unknown, const std::string& before, const std::string& after) const;

  Context& context;
  Pool& pool;
  Component& component;
  const EquationsInfo& info;
  Solution& solution;
  const Time now;

private:
  Scratch<std::span<double>> places_; ///< by equation
  Reals present_;
  Component* const current_;
  const std::uint32_t call_depth_;
};

} // namespace devs
