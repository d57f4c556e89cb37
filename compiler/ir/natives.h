#pragma once

#include "devs/natives.h"
#include "ir/type.h"

namespace devsc::ir {

constexpr TypeId type_of(devs::natives::Type type) {
  switch (type) {
  case devs::natives::Type::Bool:
    return bool_type;
  case devs::natives::Type::Int:
    return int_type;
  case devs::natives::Type::Real:
    return real_type;
  case devs::natives::Type::Time:
    return time_type;
  case devs::natives::Type::String:
    return string_type;
  case devs::natives::Type::Strings:
    break;
  }
  return strings_type;
}

} // namespace devsc::ir
