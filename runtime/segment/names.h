#pragma once

// The top model's parameters and ports, as users name them. Each function throws BadInput with the cause.

#include "kernel/simulation.h"

#include <cstdint>
#include <string_view>

namespace devs {

enum class Ports : std::uint8_t { Inputs, InputsAndOutputs };

/// A port of the top model, or an element of a port array.
struct TopPort {
  std::uint32_t port = 0, index = 0;
  bool is_output = false;
};

std::uint32_t find_parameter(const ProgramInfo& program, std::string_view name);

/// From `tick` or `lane[1]`.
TopPort find_port(const ProgramInfo& program, std::string_view text, Ports allowed);

const PortInfo& port_of(const ProgramInfo& program, const TopPort& port);

/// Checks what only a built network knows: the size of a port array, and the ranges that parameters bound.
void check_message(const Simulation& simulation, const TopPort& port, const void* value);

} // namespace devs
