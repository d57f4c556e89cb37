#include "archive/unpacker.h"

#include "archive/item_parser.h"

#include <bit>

namespace devs {
namespace {

using item_parser::Item;

constexpr const char* wrong_item = "an item is unfinished, or is not of the kind that belongs there";

[[gnu::always_inline]] inline Item take_item(std::string_view& rest, Item::Kind kind) {
  const Item item = item_parser::take(rest);
  require_sound(item.kind == kind, wrong_item);
  return item;
}

std::size_t size_within(const Item& head, std::string_view rest) {
  require_sound(head.number <= rest.size(), wrong_item);
  return head.number;
}

std::string_view body_of(const Item& item) { return {item.body, item.number}; }

} // namespace

bool Unpacker::nil() {
  const bool is_nil = rest_.starts_with('\xc0');
  rest_.remove_prefix(is_nil ? 1 : 0);
  return is_nil;
}

bool Unpacker::is_at_natural() const {
  std::string_view ahead = rest_;
  return item_parser::take(ahead).kind == Item::Kind::Natural;
}

bool Unpacker::boolean() { return take_item(rest_, Item::Kind::Bool).number != 0; }

std::int64_t Unpacker::integer() {
  const Item item = item_parser::take(rest_);
  require_sound(item.kind == (item.number <= INT64_MAX ? Item::Kind::Natural : Item::Kind::Negative), wrong_item);
  return static_cast<std::int64_t>(item.number);
}

std::uint64_t Unpacker::natural() { return take_item(rest_, Item::Kind::Natural).number; }

std::uint64_t Unpacker::below(std::uint64_t end) {
  const std::uint64_t number = natural();
  require_sound(number < end, "a number is too large");
  return number;
}

double Unpacker::real() { return std::bit_cast<double>(take_item(rest_, Item::Kind::Real).number); }

std::string_view Unpacker::text() { return body_of(take_item(rest_, Item::Kind::Text)); }

std::string_view Unpacker::bytes() { return body_of(take_item(rest_, Item::Kind::Bytes)); }

std::size_t Unpacker::array() {
  const Item head = take_item(rest_, Item::Kind::Array);
  return size_within(head, rest_);
}

std::size_t Unpacker::map() {
  const Item head = take_item(rest_, Item::Kind::Map);
  return size_within(head, rest_);
}

Unpacker& Unpacker::array(std::size_t size) {
  require_sound(array() == size, "an array has the wrong size");
  return *this;
}

Unpacker& Unpacker::map(std::size_t size) {
  require_sound(map() == size, "a map has the wrong size");
  return *this;
}

Unpacker& Unpacker::key(std::string_view name) {
  if (text() != name)
    throw Damage(cited(name) + " is missing");
  return *this;
}

std::vector<std::string> Unpacker::texts() {
  std::vector<std::string> all(array());
  for (std::string& one : all)
    one = text();
  return all;
}

std::string_view Unpacker::skip() {
  const std::string_view start = rest_;
  for (std::uint64_t left = 1; left > 0; --left) {
    const Item item = item_parser::take(rest_);
    require_sound(item.kind != Item::Kind::Other, wrong_item);
    if (item.kind == Item::Kind::Array || item.kind == Item::Kind::Map)
      left += size_within(item, rest_) * (item.kind == Item::Kind::Map ? 2 : 1);
  }
  return start.substr(0, start.size() - rest_.size());
}

} // namespace devs
