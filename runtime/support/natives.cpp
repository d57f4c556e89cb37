// How generated code calls the natives that take or give more than reals. Each value is one word: its bits, or its
// block.

#include "devs/natives.h"

#include "collections/list.h"
#include "collections/value.h"
#include "devs/calls.h"
#include "kernel/context.h"
#include "kernel/violation.h"

#include <bit>
#include <utility>

namespace devs {
namespace {

template <class T>
std::remove_cvref_t<T> unboxed(std::uint64_t word, const Context& context, const TypeInfo* strings) {
  constexpr natives::Type type = natives::type_of<T>();
  const auto* block = std::bit_cast<const Block*>(word);
  if constexpr (type == natives::Type::String) {
    return {bytes_of(block), block ? block->length - block->head : 0};
  } else if constexpr (type == natives::Type::Strings) {
    natives::Texts texts;
    for (std::uint32_t index = 0; index < length_of(block); ++index)
      texts.emplace_back(bytes_of(block_of(entry_at(*strings, block, index))));
    return texts;
  } else if constexpr (type == natives::Type::Time) {
    return {std::bit_cast<Time>(word), context.program->ticks_per_second, context.epoch};
  } else if constexpr (type == natives::Type::Bool) {
    return word != 0;
  } else {
    return std::bit_cast<T>(word);
  }
}

template <class T>
std::uint64_t boxed(const T& value, Pool& pool, const TypeInfo* strings) {
  constexpr natives::Type type = natives::type_of<T>();
  if constexpr (type == natives::Type::String) {
    return std::bit_cast<std::uint64_t>(make_bytes(pool, value));
  } else if constexpr (type == natives::Type::Strings) {
    Block* list = nullptr;
    for (const std::string& text : value) {
      Block* item = make_bytes(pool, text);
      block_of(list_push(pool, *strings, list)) = item;
    }
    return std::bit_cast<std::uint64_t>(list);
  } else if constexpr (type == natives::Type::Bool) {
    return value ? 1 : 0;
  } else {
    return std::bit_cast<std::uint64_t>(value);
  }
}

template <class Result, class... Parameters>
std::uint64_t call_boxed(Result (*native)(Parameters...), Context* context, const Site* site, const TypeInfo* strings,
                         const std::uint64_t* words) {
  try {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      return boxed(native(unboxed<Parameters>(words[Index], *context, strings)...), *context->pool, strings);
    }(std::index_sequence_for<Parameters...>());
  } catch (const natives::Refusal& refusal) {
    throw Violation(site, refusal.what());
  }
}

} // namespace

#define DEVS_BOX(name, form, result, parameters)                                                                       \
  extern "C" BoxedNative devs_boxed_##name;                                                                            \
  std::uint64_t devs_boxed_##name(Context* context, const Site* site, const TypeInfo* strings,                         \
                                  const std::uint64_t* words) {                                                        \
    return call_boxed(natives::name, context, site, strings, words);                                                   \
  }
DEVS_NATIVES(DEVS_BOX)
#undef DEVS_BOX

} // namespace devs
