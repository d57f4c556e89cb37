#include "samples.h"

#include "ir/natives.h"
#include "random/distribution_table.h"

#include <fmt/format.h>

#include <map>

namespace {

void add_natives(std::vector<Sample>& all) {
  using devs::natives::Type;
  const std::map<Type, std::string> names{
      {Type::Bool, "bcb"}, {Type::Int, "nnl"}, {Type::Real, "xyx"}, {Type::String, "szs"}, {Type::Strings, "www"}};
  const devsc::ir::Types types;
  for (const devs::natives::Signature& native : devs::natives::signatures) {
    if (native.reads_epoch) // the evaluator gives it no value
      continue;
    std::vector<char> arguments;
    arguments.reserve(native.parameter_count);
    for (std::size_t place = 0; place < native.parameter_count; ++place)
      arguments.push_back(names.at(native.parameters.at(place))[place]);
    const bool is_method = native.form == devs::natives::Form::Method;
    all.push_back({types.name(devsc::ir::type_of(native.result)),
                   fmt::format("{}{}({})", is_method ? std::string{arguments[0], '.'} : "", native.name,
                               fmt::join(arguments.begin() + (is_method ? 1 : 0), arguments.end(), ", "))});
  }
}

std::string distribution_argument(devs::DistSort sort, std::size_t place) {
  switch (sort) {
  case devs::DistSort::Bool:
    return "b";
  case devs::DistSort::Int:
    return place == 0 ? "n" : "l";
  case devs::DistSort::Real:
  case devs::DistSort::Amount:
  case devs::DistSort::Scalar:
  case devs::DistSort::Operand:
    return place == 1 ? "r" : place == 0 ? "p" : "r + 1";
  case devs::DistSort::Samples:
    return "q";
  case devs::DistSort::Weights:
    return place == 0 ? "q" : "[each + p for each in q]";
  case devs::DistSort::Source:
    break;
  }
  return "uniform(p, 3)";
}

void add_distributions(std::vector<Sample>& all) {
  for (const devs::DistributionForm& form : devs::distribution_forms()) {
    std::vector<std::string> arguments;
    for (const auto& parameter : form.parameters())
      arguments.push_back(distribution_argument(parameter.sort, arguments.size()));
    const std::string made = form.is_operator() ? fmt::format("{} {} {}", arguments[0], form.name, arguments[1])
                                                : fmt::format("{}({})", form.name, fmt::join(arguments, ", "));
    all.push_back({"string", fmt::format("str([draw({}), draw(made)]) + str(made)", made), "let made = " + made + ";"});
  }
}

void add_arithmetic(std::vector<Sample>& all) {
  for (const char* form : {"{} + {}", "{} - {}", "{} % {}", "min({}, {})", "max({}, {})", "-{}", "abs({})"}) {
    const bool is_linear = std::string_view(form).find('%') == std::string_view::npos;
    all.push_back({"int", fmt::format(fmt::runtime(form), 'i', 'j'), "", is_linear});
    all.push_back({"time", fmt::format(fmt::runtime(form), 't', 'u'), "", is_linear});
    all.push_back({"real", fmt::format(fmt::runtime(form), 'x', 'y')});
  }
  for (const char* comparison : {"==", "!=", "<", "<=", ">", ">="})
    for (const std::string_view sides : {"ij", "tu", "xy", "sz", "kh", "ef"})
      all.push_back(
          {"bool", fmt::format("{} {} {}", sides[0], comparison, sides[1]), "", sides != "sz" && sides != "ef"});
  for (const char* function : {"div", "bit_and", "bit_or", "bit_xor", "shift_left", "shift_right"})
    all.push_back({"int", fmt::format("{}(i, j)", function)});
  for (const char* function : {"floor", "ceil", "round"})
    all.push_back({"int", fmt::format("{}(x)", function)});
  for (const char* scaled : {"t * i", "i * t", "t * x", "x * t", "t / i", "t / x"})
    all.push_back({"time", scaled});
  for (const char* real : {"i", "x * y", "x / y", "i / j", "t / u", "sqrt(x)", "clamp(x, y, 2)"})
    all.push_back({"real", real});
}

} // namespace

std::string sample_declarations() {
  return R"(
enum Kind { one, two, three }
enum Event { rest, tick(count: 1..9), note(text: string, weight: real = 2) }
struct Pair { first: int; second: string = "two"; }
fn twice(value: int) -> int { return value + value; }
)";
}

std::vector<ArgumentSort> argument_sorts() {
  return {
      {"bc", "bool", {"false", "true"}},
      {"ij", "int", {"0", "1", "-1", "2", "7", "-7", "63", "64", "9223372036854775807", "-9223372036854775808"}},
      {"nl", "int", {"0", "1", "2", "3", "5", "-1"}},
      {"xy", "real", {"0.0", "-0.0", "0.5", "-2.5", "1.0", "1e300", "5e-324", "1e19", "inf", "-inf", "0.0 / 0.0"}},
      {"pr", "real", {"0.25", "2.0", "1.0", "0.0", "-1.0", "0.0 / 0.0"}},
      {"tu", "time", {"0s", "1ns", "-3ns", "1.5s", "-2s", "9223372036s", "-9223372036s", "inf"}},
      {"sz", "string", {R"("")", R"("a")", R"("naïve;a")", R"(" 7\t")", R"(";")", R"("TWO")", R"("2.5")", R"("true")"}},
      {"w", "list<string>", {"[]", R"([""])", R"(["é", "", "b"])"}},
      {"q", "list<int>", {"[]", "[2]", "[3, 0, 3, 1]", "[9223372036854775807, 1, -5]"}},
      {"v", "list<real>", {"[]", "[0.0, -0.0, -1.0]", "[1e16, 1.0, -1e16]", "[1.0, 0.0 / 0.0]"}},
      {"m", "map<int, string>", {"[]", R"([1: "a"])", R"([2: "b", 0: "c", 5: ""])"}},
      {"g", "heap<int, int>", {"[]", "[2: 1, 0: 5, 2: 3, 0: 1]"}},
      {"kh", "Kind", {"one", "two", "three"}},
      {"ef", "Event", {"rest", "tick(1)", "tick(9)", R"(note("a"))", R"(note("", 0.0 / 0.0))"}},
      {"o", "int?", {"none", "0", "4"}},
  };
}

std::vector<Sample> samples() {
  std::vector<Sample> all{
      {"int", "i * j"},
      {"int", "twice(i) + 1", "", true},
      {"int", "clamp(i, n, l)", "", true},
      {"1..3", "n", "", true},
      {"1..3?", "o"},
      {"real?", "o"},
      {"bool", "!b || c && b", "", true},
      {"time", "b ? now : t", "", true},
      {"int", "total", "var total = i; total += j;", true},
      {"int", "ordinal(k) + len([each for each in Kind if each < h])", "", true},
      {"string", "s + z"},
      {"string", R"(str(x) + str(t) + str(e) + str(Pair(second: "a", first: 1)))"},
      {"int", "len(s) + len(q) + len(m)"},
      {"int", "q[n]"},
      {"string", "m[n]"},
      {"bool", "q.contains(n) != m.contains(l)"},
      {"int", "g.top() + g.top_key() + m.first_key()"},
      {"list<string>", "repeat(s, n)"},
      {"map<real, int>", "[x: 1, y: 2]"},
      {"list<int>", "items", "var items = q; items.push(n); items.insert(l, 7); items[0] = items.pop_back();"},
      {"list<int>", "[items.pop_front(), items.remove(n), len(items)]", "var items = q;"},
      {"string", "str([items.pop(), items.remove(n)]) + str(items)", "var items = g; items.push(l, n);"},
      {"string", "items.remove(n) + str(items)", R"(var items = m; items[l] = "new";)"},
      {"int", "len(items)", "var items = m; items.clear();", true},
      {"int", "o ?? i", "", true},
      {"bool", "o == none || o == n", "", true},
      {"int?", "q.get(n)"},
      {"string?", "m.get(n)"},
      {"Event", "b ? tick(n) : note(s)"},
      {"int", "match e { tick(count) => count, note(_, weight) => floor(weight), rest => -1 }"},
      {"bool", "e is tick", "", true},
      {"list<int>", "[key * 2 for key, text in m if text != s]"},
      {"int", "sum(q) + sum([each > n for each in q])"},
      {"real", "sum(v)"},
      {"string", "str([min(v), max(v)])"},
      {"list<real>", "sorted(v)"},
      {"list<int>", "slice(q, n, l)"},
  };
  for (const char* read : {"bool", "int", "0..5", "real", "time", "string", "Kind"})
    all.push_back({fmt::format("{}?", read), "parse(s)"});
  add_arithmetic(all);
  add_natives(all);
  add_distributions(all);
  return all;
}
