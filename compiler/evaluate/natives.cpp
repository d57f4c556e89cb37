#include "evaluate/natives.h"

#include "base/unicode.h"
#include "devs/natives.h"

#include <utility>

namespace devsc::evaluate {
namespace {

namespace natives = devs::natives;

template <class T>
std::remove_cvref_t<T> to_native(const Value& value) {
  constexpr natives::Type type = natives::type_of<T>();
  if constexpr (type == natives::Type::String) {
    return {value.text(), value.text().size() - devs::continuation_bytes(value.text())};
  } else if constexpr (type == natives::Type::Strings) {
    natives::Texts texts;
    for (const Value& item : value.items())
      texts.push_back(item.text());
    return texts;
  } else if constexpr (type == natives::Type::Time) {
    throw std::logic_error("only a run knows the epoch");
  } else if constexpr (type == natives::Type::Real) {
    return value.real();
  } else {
    return static_cast<T>(value.integer());
  }
}

template <class T>
Value from_native(T result) {
  constexpr natives::Type type = natives::type_of<T>();
  if constexpr (type == natives::Type::String) {
    return Value::of_text(std::move(result));
  } else if constexpr (type == natives::Type::Strings) {
    Value::Items items;
    for (std::string& text : result)
      items.push_back(Value::of_text(std::move(text)));
    return Value::of_items(std::move(items));
  } else if constexpr (type == natives::Type::Real) {
    return Value::of_real(result);
  } else {
    return Value::of_integer(static_cast<std::int64_t>(result));
  }
}

template <class Result, class... Parameters>
Value call_on_values(Result (*native)(Parameters...), std::span<const Value> arguments) {
  return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    return from_native(native(to_native<Parameters>(arguments[Index])...));
  }(std::index_sequence_for<Parameters...>());
}

} // namespace

Value call_native(std::size_t number, std::span<const Value> arguments) {
#define DEVS_CALL(name, form, result, parameters)                                                                      \
  +[](std::span<const Value> values) { return call_on_values(natives::name, values); },
  static constexpr std::array calls{DEVS_NATIVES(DEVS_CALL)};
#undef DEVS_CALL
  return calls.at(number)(arguments);
}

} // namespace devsc::evaluate
