#include "snapshot/distributions.h"

#include "random/distribution_table.h"

#include <vector>

namespace devs {
namespace {

constexpr std::array<std::pair<TypeKind, std::string_view>, 4> word_types{
    {{TypeKind::Bool, "bool"}, {TypeKind::Int, "int"}, {TypeKind::Real, "real"}, {TypeKind::Time, "time"}}};

std::string_view word_type_name(TypeKind kind) {
  return std::ranges::find_if(word_types, [&](const auto& type) { return type.first == kind; })->second;
}

TypeKind unpack_word_type(Unpacker& in) {
  const std::string_view name = in.text();
  const auto* found = std::ranges::find_if(word_types, [&](const auto& type) { return type.second == name; });
  require_sound(found != word_types.end(), "a distribution gives an unknown type");
  return found->first;
}

void pack_word(Packer& out, TypeKind kind, std::uint64_t word) {
  kind == TypeKind::Real ? out.real(std::bit_cast<double>(word)) : out.integer(static_cast<std::int64_t>(word));
}

std::uint64_t unpack_word(Unpacker& in, TypeKind kind) {
  return kind == TypeKind::Real ? std::bit_cast<std::uint64_t>(in.real()) : in.integer();
}

void pack_form(Packer& out, const Distribution& distribution) {
  const DistributionForm& form = form_of(distribution.kind);
  out.array(2 + form.parameters().size()).text(form.name).text(word_type_name(distribution.result));
  for (std::size_t index = 0; index < form.parameters().size(); ++index) {
    const DistSort sort = form.slots[index].sort;
    const TypeKind kind = type_of(sort, distribution.result);
    if (sort == DistSort::Samples) {
      out.array(distribution.samples().size());
      for (const std::uint64_t sample : distribution.samples())
        pack_word(out, kind, sample);
    } else if (sort == DistSort::Weights) {
      out.array(distribution.weights().size());
      for (const double weight : distribution.weights())
        out.real(weight);
    } else if (sort == DistSort::Source) {
      pack_form(out, distribution.source());
    } else if (sort == DistSort::Operand) {
      pack_word(out.array(2).text(word_type_name(distribution.operand)), distribution.operand, distribution.a);
    } else {
      pack_word(out, kind, std::array{distribution.a, distribution.b, distribution.c}[index]);
    }
  }
}

/// Gives its bytes, and leaves in `head` what it gives.
std::string unpack_form(Unpacker& in, Distribution& head, int depth) {
  const std::size_t count = in.array() - 2;
  const std::optional<DistKind> found = find_distribution(in.text(), count);
  require_sound(found && form_of(*found).parameters().size() == count && depth <= deepest_derivation,
                "a distribution is unknown");
  const DistributionForm& form = form_of(*found);
  head = {.kind = *found, .result = unpack_word_type(in)};
  std::vector<std::uint64_t> samples;
  std::vector<double> weights;
  Distribution source_head;
  std::string source;
  for (std::size_t index = 0; index < count; ++index) {
    const DistSort sort = form.slots[index].sort;
    const TypeKind kind = type_of(sort, head.result);
    if (sort == DistSort::Samples) {
      for (std::size_t left = in.array(); left > 0; --left)
        samples.push_back(unpack_word(in, kind));
    } else if (sort == DistSort::Weights) {
      for (std::size_t left = in.array(); left > 0; --left)
        weights.push_back(in.real());
    } else if (sort == DistSort::Source) {
      source = unpack_form(in, source_head, depth + 1);
    } else if (sort == DistSort::Operand) {
      head.operand = unpack_word_type(in.array(2));
      head.a = unpack_word(in, head.operand);
    } else {
      *std::array{&head.a, &head.b, &head.c}[index] = unpack_word(in, kind);
    }
  }
  MadeDistribution made = form.is_derived()  ? make_derived(head, source_head.result, source)
                          : form.has_lists() ? make_from_lists(head.kind, head.result, samples, weights)
                                             : make_from_words(head);
  require_sound(!made.problem, made.problem);
  return std::move(made.bytes);
}

} // namespace

void pack_distribution(Packer& out, TypeKind gives, std::string_view bytes) {
  bytes.empty() ? pack_form(out, {.result = gives}) : pack_form(out, distribution_in(bytes));
}

std::string unpack_distribution(Unpacker& in) {
  Distribution head;
  return unpack_form(in, head, 0);
}

} // namespace devs
