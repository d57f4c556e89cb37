#pragma once

// A *native* is a built-in function with one signature, written once in C++. The checker, the evaluator, the prover and
// the code generator all work from this table, so a new one needs a row here and its definition in runtime/natives.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

/// Its name, whether it is called as a Function or as a Method of its first argument, its result and its parameters.
#define DEVS_NATIVES(X)                                                                                                \
  X(exp, Function, double, (double x))                                                                                 \
  X(log, Function, double, (double x))                                                                                 \
  X(log2, Function, double, (double x))                                                                                \
  X(log10, Function, double, (double x))                                                                               \
  X(sin, Function, double, (double x))                                                                                 \
  X(cos, Function, double, (double x))                                                                                 \
  X(tan, Function, double, (double x))                                                                                 \
  X(asin, Function, double, (double x))                                                                                \
  X(acos, Function, double, (double x))                                                                                \
  X(atan, Function, double, (double x))                                                                                \
  X(sinh, Function, double, (double x))                                                                                \
  X(cosh, Function, double, (double x))                                                                                \
  X(tanh, Function, double, (double x))                                                                                \
  X(erf, Function, double, (double x))                                                                                 \
  X(pow, Function, double, (double x, double y))                                                                       \
  X(atan2, Function, double, (double y, double x))                                                                     \
  X(hypot, Function, double, (double x, double y))                                                                     \
  X(slice, Function, std::string, (Text text, std::int64_t from, std::int64_t to))                                     \
  X(split, Function, Texts, (Text text, Text by))                                                                      \
  X(join, Function, std::string, (const Texts& parts, Text by))                                                        \
  X(trim, Function, std::string, (Text text))                                                                          \
  X(weekday, Function, std::int64_t, (Moment t))                                                                       \
  X(time_of_day, Function, Duration, (Moment t))                                                                       \
  X(date_text, Function, std::string, (Moment t))                                                                      \
  X(contains, Method, bool, (Text text, Text part))

namespace devs::natives {

/// A `string` that is an argument.
struct Text {
  std::string_view bytes;
  std::size_t characters;
};

/// A `time` that is an argument, with what places it in the calendar. Only a run knows that, so a native that takes one
/// is never a constant.
struct Moment {
  std::int64_t ticks, ticks_per_second;
  std::optional<std::int64_t> epoch; ///< in seconds since 1970
};

/// A `time` that is a result, in ticks.
enum class Duration : std::int64_t {};

/// A `list<string>`.
using Texts = std::vector<std::string>;

/// Thrown for arguments that are illegal, with the rule that they break. A native of reals alone never throws.
struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// LLVM does not rewrite calls of these names, as it does the C library's, so results do not depend on optimisation.
#define DEVS_DECLARE(name, form, result, parameters) result name parameters __asm__("devs_native_" #name);
DEVS_NATIVES(DEVS_DECLARE)
#undef DEVS_DECLARE

enum class Form : std::uint8_t { Function, Method };
enum class Type : std::uint8_t { Bool, Int, Real, Time, String, Strings };

template <class T>
constexpr Type type_of() {
  using Plain = std::remove_cvref_t<T>;
  if constexpr (std::is_same_v<Plain, bool>)
    return Type::Bool;
  else if constexpr (std::is_same_v<Plain, std::int64_t>)
    return Type::Int;
  else if constexpr (std::is_same_v<Plain, double>)
    return Type::Real;
  else if constexpr (std::is_same_v<Plain, Moment> || std::is_same_v<Plain, Duration>)
    return Type::Time;
  else if constexpr (std::is_same_v<Plain, Texts>)
    return Type::Strings;
  else {
    static_assert(std::is_same_v<Plain, Text> || std::is_same_v<Plain, std::string>);
    return Type::String;
  }
}

struct Signature {
  static constexpr std::size_t most_parameters = 3;

  std::string_view name;
  Form form;
  std::string_view written; ///< its parameters, as the table has them
  Type result;
  std::size_t parameter_count;
  std::array<Type, most_parameters> parameters;
  /// Whether it takes and gives only reals. It is then called as it is, and any other through `devs_boxed_NAME`.
  bool is_of_reals;
  bool reads_epoch;
};

template <class Result, class... Parameters>
constexpr Signature signature(std::string_view name, Form form, std::string_view written, Result (*)(Parameters...)) {
  constexpr bool is_of_reals = (std::is_same_v<Result, double> && ... && std::is_same_v<Parameters, double>);
  return {name,
          form,
          written,
          type_of<Result>(),
          sizeof...(Parameters),
          {type_of<Parameters>()...},
          is_of_reals,
          (std::is_same_v<Parameters, Moment> || ...)};
}

/// A native's number is its place here.
inline constexpr std::array signatures{
#define DEVS_DESCRIBE(name, form, result, parameters) signature(#name, Form::form, #parameters, name),
    DEVS_NATIVES(DEVS_DESCRIBE)
#undef DEVS_DESCRIBE
};

} // namespace devs::natives
