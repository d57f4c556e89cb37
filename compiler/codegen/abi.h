#pragma once

#include "devs/calls.h"
#include "devs/hooks.h"

#include <cstddef>

namespace devsc::codegen {

/// A function of the runtime that takes `Arity` arguments.
template <std::size_t Arity>
struct RuntimeFunction {
  const char* name;
};

template <class Result, class... Parameters>
RuntimeFunction<sizeof...(Parameters)> runtime_function_like(Result (*)(Parameters...));

} // namespace devsc::codegen

/// Names a function of devs/calls.h or devs/hooks.h, so that a wrong name or number of arguments fails the build.
#define ABI(name) (decltype(::devsc::codegen::runtime_function_like(&::devs::name)){#name})
