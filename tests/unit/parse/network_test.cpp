#include "parse/mistake.h"

#include <catch2/catch.hpp>

namespace devsc::parse {
namespace {

/// The kind of each receiver by its first letter, then the clauses.
std::string shape_of(const std::string& coupling) {
  const Parsed parsed("coupled C {\n  " + coupling + "\n}");
  if (!parsed.errors.empty())
    return parsed.errors.front().message;
  const auto& node = std::get<syntax::Coupling>(parsed.declaration<syntax::Coupled>(0).body.items.at(0).node);
  std::string shape;
  for (const syntax::CouplingTarget& target : node.targets)
    shape += std::string_view("snd").at(target.index());
  return shape + (node.loop ? " for" : "") + (node.delay ? " after" : "") + (node.filter ? " when" : "");
}

TEST_CASE("the words of families and delays are keywords only where a name cannot stand") {
  for (const auto& [coupling, shape] : std::initializer_list<std::pair<std::string, std::string>>{
           {"a.b(m) -> c, new d[m](1), delete in[m] for j in m after 1s when j > 0;", "snd for after when"},
           {"new(v) -> new, delete[1](v), new.in when new is delete;", "sss when"},
           {"new -> new when after;", "s when"},
           {"delete -> delete after after when after is after implies after;", "s after when"},
           {"after.after -> after, after.after, when after (after);", "sss after"},
           {"a -> b for new, delete in after after -after;", "s for after"},
           {"a -> b for j in match k { x => after, _ => [] } after 1s;", "s for after"},
           {"a -> b,\n  new\n  c[0]()\n  for j in 0..1\n  after 1s\n  when j > 0;", "sn for after when"},
           {"a -> b, for j in c;", "s for"}}) {
    INFO(coupling);
    CHECK(shape_of(coupling) == shape);
  }
}

TEST_CASE("a mistake in a family or a coupling gets one error, in its place") {
  for (const auto& [item, code, words] :
       Mistakes{{"a.b -> c when d @after 1s;", "unexpected-token", "in that order"},
                {"a.b -> c after 1s @for j in d;", "unexpected-token", "in that order"},
                {"a.b -> c, after @1s;", "unexpected-token", "remove the comma"},
                {"a.b -> c after @;", "unexpected-token", "expected an expression"},
                {"a.b -> c for j @;", "unexpected-token", "expected `in`"},
                {"a.b -> c@\n  for i in 0..1 { d.e -> f; }", "missing-semicolon", "missing `;`"},
                {"a.b -> c@\n  after.out -> f;", "missing-semicolon", "missing `;`"},
                {"new car[0]@;", "unexpected-token", "add `()`"},
                {"delete @car[0];", "unexpected-token", "`delete` is a receiver"},
                {"component car[int]: Car@(1);", "unexpected-token", "each `new`"},
                {"component car[int@] = Car();", "unexpected-token", "`component car[int]: Car;`"}})
    check_mistake("coupled C {\n  " + item + "\n}", code, words);
}

} // namespace
} // namespace devsc::parse
