#pragma once

// How generated code describes the equations of a model; see compiler/ir/equations.h.

#include "devs/abi.h"

#include <cstdint>

/// The fields of a Solution: the type in C++, and the name. Snapshots hold them by these names.
#define DEVS_SOLUTION(X)                                                                                               \
  X(Time, start)        /* of the latest step */                                                                       \
  X(Time, length)       /* of that step; 0 before the first */                                                         \
  X(Time, end)          /* of the part of it that is used, which a switch cuts short */                                \
  X(Curve, curve)       /* `curve_terms` coefficients for each unknown, in powers of (time - start) / length */        \
  X(Time, due)          /* the end, or the state event before it */                                                    \
  X(Time, next_length)  /* the step to try next */                                                                     \
  X(Count, stiff_steps) /* counts towards a change to the stiff method */                                              \
  X(Time, events_since) /* this and the next three tell when events pile up */                                         \
  X(Count, events)                                                                                                     \
  X(Count, reversals)   /* switches that went back after one tick */                                                   \
  X(Count, last_switch) /* the branch that ends the step, counting from 1; else 0 */                                   \
  X(Flag, is_event_due)                                                                                                \
  X(Flag, is_stiff)                                                                                                    \
  X(Flag, is_disturbed) /* something that the equations read has been assigned, so the curve is void */

namespace devs {

inline constexpr std::uint32_t curve_terms = 5;

/// All that the solver remembers between transitions. It is a hidden field of the component, and a struct of the
/// language, in which a Curve is a `list<real>`.
struct Solution {
  using Curve = Block*;
  using Count = std::int64_t;
  using Flag = bool;
#define DEVS_DECLARE(type, name) type name;
  DEVS_SOLUTION(DEVS_DECLARE)
#undef DEVS_DECLARE

  bool has_curve() const { return length != 0 && !is_disturbed; }
};

/// The value of one unknown, given its coefficients and the fraction of the step that has passed.
inline double curve_value(const double* terms, double fraction) {
  return terms[0] + (fraction * (terms[1] + (fraction * (terms[2] + (fraction * (terms[3] + (fraction * terms[4])))))));
}

/// A `der`. Each real that it governs is an *unknown*, and those are numbered in the order of the equations.
struct EquationInfo {
  const Site* site; ///< its subject is the name of the field
  std::uint32_t offset;
  std::uint32_t low_offset, size_offset; ///< where the record has the range of a list's items; 0 for a real
};

struct EquationsInfo {
  Slice<EquationInfo> equations;
  std::uint32_t solution_offset;
  bool reads_now;
  /// Writes the rate of each unknown, and reports each branch on a continuous value to `devs_branch`.
  void (*rates)(Context* context, Component* component, double* out);
  /// Gives each rate to `devs_end_rate` instead. Its arithmetic goes through `devs_link`, and it reports no branches.
  void (*linked_rates)(Context* context, Component* component, double* unused);
  /// Writes the relative tolerance, then the absolute one.
  void (*tolerance)(Context* context, Component* component, double* out);
  /// Evaluates the continuous conditions that are waited for, and such invariants, for the sake of their branches.
  /// Null if there are none.
  void (*conditions)(Context* context, Component* component, double* unused);
};

// These give the value of a continuous watch, and write its weight if it has one.

/// It reports its branches. `element` counts from the first of an array.
using AtomicReading = double (*)(Context* context, Component* component, std::int64_t element, double* weight);
/// It reads each component as its curve is at the context's time.
using CoupledReading = double (*)(Context* context, const std::uint64_t* environment, double* weight);

} // namespace devs
