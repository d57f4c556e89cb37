#pragma once

#include "evaluate/machine.h"

#include <optional>
#include <vector>

namespace devsc::explore {

/// A few values of a type, the most ordinary first. Empty only if the type is. `bounds` is as for `value_of_bound`.
evaluate::Value::Items samples(const ir::Program& program, ir::TypeId type, const evaluate::Value::Items& bounds = {});

/// Whether a message is one that nobody would think odd: any bool or variant, or else the first sample.
bool is_ordinary(const ir::Program& program, const evaluate::Value& value, ir::TypeId type,
                 const evaluate::Value::Items& bounds);

bool same_values(const evaluate::Value::Items& a, const evaluate::Value::Items& b);

/// The parameters that follow `first` take their defaults. Where there is none, attempt 0 takes the first sample, and
/// later attempts mix the samples.
std::optional<evaluate::Value::Items> with_defaults(evaluate::Machine& machine, const ir::Model& model,
                                                    std::uint64_t attempt, evaluate::Value::Items first = {});

/// Messages of every kind that the inputs of a configured component take, in bag order.
std::vector<evaluate::Message> sample_messages(const ir::Program& program, const ir::Model& model,
                                               const evaluate::Value::Items& members);

/// Parameters that meet the model's `requires`: its defaults, with ordinary values where it has none, and those that
/// the program's first few components of it are given, if they are constants.
std::vector<evaluate::Value::Items> sample_parameters(evaluate::Machine& machine, ir::ModelId id);

} // namespace devsc::explore
