#include "evaluate/parse.h"

#include "base/bad_input.h"
#include "collections/value.h"
#include "evaluate/variants.h"
#include "segment/value_reader.h"

#include <bit>

namespace devsc::evaluate {

std::optional<Value> parse(const ir::Program& program, ir::TypeId optional, std::string_view text) {
  const ir::Type& held = program.types[program.types[optional].arguments[0]];
  if (!ir::is_scalar(held.kind))
    return std::nullopt;
  std::vector<const char*> variants;
  variants.reserve(held.variants.size());
  for (const std::string& variant : held.variants)
    variants.push_back(variant.c_str());
  std::uint64_t word = 0;
  const devs::TypeInfo type{.name = "",
                            .kind = ir::runtime_kind(held.kind),
                            .managed = held.kind == ir::TypeKind::String,
                            .size = sizeof word,
                            .low = INT64_MIN,
                            .high = INT64_MAX,
                            .variants = {variants.data(), variants.size()},
                            .stride = 1};
  devs::Pool pool;
  try {
    devs::read_value({.ticks_per_second = program.ticks_per_second}, pool, type, text, &word);
  } catch (const devs::BadInput&) {
    return blank(program.types, optional);
  }
  const Value value = type.managed ? Value::of_text(std::string(devs::bytes_of(devs::block_of(&word))))
                      : held.kind == ir::TypeKind::Real ? Value::of_real(std::bit_cast<double>(word))
                                                        : Value::of_integer(static_cast<std::int64_t>(word));
  devs::release(pool, type, &word);
  return Value::of_items({Value::of_bool(true), value});
}

} // namespace devsc::evaluate
