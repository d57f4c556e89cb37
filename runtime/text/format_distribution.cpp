#include "random/distribution_table.h"
#include "text/format.h"

#include <bit>
#include <utility>

namespace devs {
namespace {

class DistributionWriter {
public:
  DistributionWriter(std::string& out, std::int64_t ticks_per_second)
      : out_(out), ticks_per_second_(ticks_per_second) {}

  void write(const Distribution& distribution) {
    const DistributionForm& form = form_of(distribution.kind);
    if (distribution.kind == DistKind::Constant) {
      word(distribution.result, distribution.a);
    } else if (form.is_operator()) {
      operation(distribution, form.name);
    } else {
      out_.append(form.name) += '(';
      for (std::size_t i = 0; i < form.parameters().size(); ++i) {
        out_ += i > 0 ? ", " : "";
        parameter(distribution, form.slots[i].sort, i);
      }
      out_ += ')';
    }
  }

private:
  void word(TypeKind kind, std::uint64_t value) { append_word(out_, kind, value, ticks_per_second_); }

  void list(TypeKind kind, const auto& items) {
    const char* separator = "[";
    for (const auto item : items) {
      out_ += std::exchange(separator, ", ");
      word(kind, std::bit_cast<std::uint64_t>(item));
    }
    out_ += ']';
  }

  void parameter(const Distribution& distribution, DistSort sort, std::size_t index) {
    const TypeKind kind = type_of(sort, distribution.result);
    if (sort == DistSort::Samples)
      list(kind, distribution.samples());
    else if (sort == DistSort::Weights)
      list(kind, distribution.weights());
    else if (sort == DistSort::Source)
      write(distribution.source());
    else if (sort == DistSort::Operand)
      word(distribution.operand, distribution.a);
    else
      word(kind, std::array{distribution.a, distribution.b, distribution.c}[index]);
  }

  void operation(const Distribution& derived, std::string_view sign) {
    const DistributionForm& inner = form_of(derived.source().kind);
    const bool is_product = sign == "*", needs_brackets = is_product && inner.is_operator() && inner.name != "*";
    out_ += needs_brackets ? "(" : "";
    write(derived.source());
    out_.append(needs_brackets ? ") " : " ").append(sign) += ' ';
    word(derived.operand, derived.a);
    // Only the unit tells which factor is the time.
    if (is_product && derived.operand == TypeKind::Time && derived.a != infinity)
      out_ += 's';
  }

  std::string& out_;
  std::int64_t ticks_per_second_;
};

} // namespace

void append_distribution(std::string& out, TypeKind gives, std::string_view bytes, std::int64_t ticks_per_second) {
  if (bytes.empty())
    append_word(out, gives, 0, ticks_per_second);
  else
    DistributionWriter(out, ticks_per_second).write(distribution_in(bytes));
}

} // namespace devs
