#include "base/unicode.h"
#include "collections/list.h"
#include "snapshot/distributions.h"
#include "snapshot/values.h"

#include <algorithm>
#include <cstring>
#include <span>

namespace devs {

bool ValueUnpacker::take(const EntryHead& head, Unpacker& in) {
  if (head.kind == Entry::Piece) {
    head.require_items(0);
    packed_shared_.clear();
    shared_.clear();
  } else if (head.kind == Entry::Shared) {
    head.require_items(1);
    packed_shared_.emplace_back(in.skip());
  }
  return head.kind == Entry::Piece || head.kind == Entry::Shared;
}

void ValueUnpacker::unpack(Unpacker& in, const TypeInfo& type, void* value) {
  release(pool_, type, value);
  std::memset(value, 0, type.size);
  try {
    fill(in, type, value);
  } catch (const LimitReached& limit) {
    throw Damage(limit.what());
  }
}

Value ValueUnpacker::unpack(Unpacker& in, const TypeInfo& type) {
  Value value(pool_, type);
  unpack(in, type, value.data());
  return value;
}

void ValueUnpacker::unpack_fields(Unpacker& in, Slice<FieldInfo> fields, void* holder) {
  in.array(fields.size);
  for (const FieldInfo& field : fields)
    unpack(in, *field.type, field_of(holder, field.offset));
}

/// The value starts as zero bytes, and is valid wherever this throws.
void ValueUnpacker::fill(Unpacker& in, const TypeInfo& type, void* value) {
  switch (type.kind) {
  case TypeKind::Signal:
    return require_sound(in.nil(), "a signal has a value");
  case TypeKind::Bool:
    return store_integer(type, value, in.boolean() ? 1 : 0);
  case TypeKind::Time:
    return store_integer(type, value, in.integer());
  case TypeKind::Int: {
    const std::int64_t number = in.integer();
    // What has had no value yet is 0, whatever its range.
    require_sound(number == 0 || (number >= type.low && number <= type.high), "an int is outside its range");
    return store_integer(type, value, number);
  }
  case TypeKind::Enum: {
    const auto* variant = std::ranges::find(type.variants, in.text());
    require_sound(variant != type.variants.end(), "an enum has no such variant");
    return store_integer(type, value, variant - type.variants.begin());
  }
  case TypeKind::Real:
    *static_cast<double*>(value) = in.real();
    return;
  case TypeKind::Struct:
    return fill_struct(in, type, value);
  case TypeKind::String:
  case TypeKind::Dist:
  case TypeKind::List:
  case TypeKind::Heap:
  case TypeKind::Map:
    break;
  }
  if (!packed_shared_.empty() && in.is_at_natural()) {
    fill_from_shared(in.below(std::min(packed_shared_.size(), reachable_shared_)), type, block_of(value));
  } else if (type.kind == TypeKind::String) {
    const std::string_view text = in.text();
    require_sound(is_utf8(text), "a string is not UTF-8");
    block_of(value) = make_bytes(pool_, text);
  } else if (type.kind == TypeKind::Dist) {
    block_of(value) = make_bytes(pool_, unpack_distribution(in));
  } else {
    fill_collection(in, type, block_of(value));
  }
}

void ValueUnpacker::fill_struct(Unpacker& in, const TypeInfo& type, void* value) {
  if (type.form == StructForm::Plain) {
    in.map(type.fields.size);
    for (const FieldInfo& field : type.fields)
      fill(in.key(field.name), *field.type, field_of(value, field.offset));
    return;
  }
  std::size_t left = in.array();
  const bool is_optional = type.form == StructForm::Optional;
  if (is_optional)
    store_integer(*type.fields[0].type, value, left != 0 ? 1 : 0);
  for (const FieldInfo& field : std::span(type.fields.begin() + (is_optional ? 1 : 0), type.fields.end())) {
    if (is_in_use(type, field, value)) {
      require_sound(left-- != 0, "a variant has too few values");
      fill(in, *field.type, field_of(value, field.offset));
    }
  }
  require_sound(left == 0, "a variant has too many values");
}

void ValueUnpacker::fill_collection(Unpacker& in, const TypeInfo& type, Block*& block) {
  const Descent::Level level(descent_);
  for (std::size_t left = in.array(); left > 0; --left) {
    if (type.kind == TypeKind::List) {
      fill(in, *type.element, std::memset(list_push(pool_, type, block), 0, type.stride));
      continue;
    }
    Value key(pool_, *type.key), element(pool_, *type.element);
    fill(in.array(2), *type.key, key.data());
    fill(in, *type.element, element.data());
    require_sound(std::is_eq(compare(*type.key, key.data(), key.data())), "a key is nan");
    add_entry(pool_, type, block, key.data(), element.data());
  }
}

void ValueUnpacker::fill_from_shared(std::size_t number, const TypeInfo& type, Block*& block) {
  auto known = shared_.find({number, &type});
  if (known == shared_.end()) {
    Unpacker in(packed_shared_[number]);
    require_sound(!in.is_at_natural(), "a shared value is only a number");
    Value value(pool_, type);
    const std::size_t reachable = std::exchange(reachable_shared_, number);
    fill(in, type, value.data());
    reachable_shared_ = reachable;
    known = shared_.emplace(std::pair(number, &type), std::move(value)).first;
  }
  retain_block(block = block_of(known->second.data()));
}

} // namespace devs
