#include "format/format.h"

#include <catch2/catch.hpp>

namespace devsc::format {
namespace {

std::string formatted(std::string text, Spelling spelling = Spelling::AsWritten) {
  source::SourceSet sources;
  source::Diagnostics diagnostics;
  return format_file(sources, sources.add("test.devs", std::move(text)), diagnostics, spelling).value_or("refused");
}

void check_layout(const std::string& before, const std::string& after) {
  CHECK(formatted(before) == after);
  CHECK(formatted(after) == after);
}

TEST_CASE("spaces follow the grammar") {
  check_layout("struct P < T >{a : list< T >=[ ];b:-1 ..< 2;c:0..=1;d:{ x,y };}enum E{a,b}",
               "struct P<T> { a: list<T> = []; b: -1..<2; c: 0.. = 1; d: {x, y}; } enum E { a, b }\n");
  check_layout("fn f()->0..{return(a>=- 1)?g (x : ! b)[0] . y:[1:2];}",
               "fn f() -> 0.. { return (a >= -1) ? g(x: !b)[0].y : [1: 2]; }\n");
  check_layout("coupled C{requires(a);requires (v)->when when(v)implies(w);}",
               "coupled C { requires (a); requires(v) -> when when (v) implies (w); }\n");
  check_layout(" \n", "");
}

TEST_CASE("optionals, payloads and comprehensions are spaced as the manual writes them") {
  check_layout("struct S{a:int ?=none;b:list< 0 .. 9 ? > ?;c:{x,y} ?;d:0.. ?;e:int ??;f:int ? ?;}",
               "struct S { a: int? = none; b: list<0..9?>?; c: {x, y}?; d: 0..?; e: int??; f: int? ?; }\n");
  check_layout(
      "export  import a;private enum M < T >{a,b (x:T,y:bool=true)}coupled C< model  S,fn f,model >{}",
      "export import a; private enum M<T> { a, b(x: T, y: bool = true) } coupled C<model S, fn f, model> {}\n");
  check_layout(
      "fn f()->int ?{if let v=x?\?-1{return match m{M . b (t,_)|a=>(m)is a?is (t):t?\?(1)};}}",
      "fn f() -> int? { if let v = x ?? -1 { return match m { M.b(t, _) | a => (m) is a ? is(t) : t ?? (1) }; } }\n");
  check_layout("coupled C{watch w[k in(K)]=[ (e)for k,v in[1]if(c) ];watch (v)->is;}",
               "coupled C { watch w[k in (K)] = [(e) for k, v in [1] if (c)]; watch(v) -> is; }\n");
}

TEST_CASE("families and delays are laid out as the manual writes them") {
  check_layout("coupled C{component c [ 0 .. ] : M < T >;component d[{a,b}]:M;new c [0] (n:1);new (v)->after (v);}",
               "coupled C { component c[0..]: M<T>; component d[{a, b}]: M; new c[0](n: 1); new(v) -> after(v); }\n");
  check_layout("coupled C{a.b(m)->new c [j] (m),delete c [m]for j in[1]after(m)when(j);}",
               "coupled C { a.b(m) -> new c[j](m), delete c[m] for j in [1] after (m) when (j); }\n");
  const std::string sender = "coupled C {\n  " + std::string(95, 'a') + " -> b, c for j in d";
  check_layout(sender + " after 1s when j > 0;\n}", sender + "\n      after 1s when j > 0;\n}\n");
}

TEST_CASE("processes are spaced as the manual writes them") {
  check_layout("atomic A{resource r [i in 0 ..< 2]=i;background  process p (n:int)->int{start q (n:1);}}",
               "atomic A { resource r[i in 0..<2] = i; background process p(n: int) -> int { start q(n: 1); } }\n");
  const auto in_process = [](const std::string& body) { return "atomic A { process p() { " + body + " } }\n"; };
  for (const auto& [before, after] : std::initializer_list<std::pair<std::string, std::string>>{
           {"wait(a+b)/2;wait-d;wait until(c);wait until!c;",
            "wait (a + b) / 2; wait -d; wait until (c); wait until !c;"},
           {"wait [k].record(t);release (j);x=receive (2);", "wait[k].record(t); release(j); x = receive(2);"},
           {"seize a,b (2),c [any g in[1,2]] (1)by-k{}", "seize a, b(2), c[any g in [1, 2]](1) by -k {}"},
           {"let x=receive q [i];release a,b (1);", "let x = receive q[i]; release a, b(1);"},
           {"try{}after(d){}when(c){}preempted{}together{a();}",
            "try {} after (d) {} when (c) {} preempted {} together { a(); }"}})
    check_layout(in_process(before), in_process(after));
}

TEST_CASE("the arms of a try follow its brace as else does") {
  check_layout("atomic A { process p() { try {\nwait 1s; }\nafter 2s {\nf(); }\nwhen c {\ng(); }\npreempted {\nh(); } "
               "after = 1; try {\nwait 1s; } after 2s { f(); }\nwhen.push(1); } }",
               R"(atomic A {
  process p() {
    try {
      wait 1s;
    } after 2s {
      f();
    } when c {
      g();
    } preempted {
      h();
    }
    after = 1; try {
      wait 1s;
    } after 2s { f(); }
    when.push(1);
  }
}
)");
}

TEST_CASE("a long request is broken before its key") {
  const std::string name(50, 'r');
  const std::string needs = "atomic A {\n  process p() {\n    seize " + name + ", " + name + "2";
  check_layout(needs + " by a + long_key;\n  }\n}\n", needs + "\n        by a + long_key;\n  }\n}\n");
}

TEST_CASE("blocks of several lines get their braces and indentation") {
  check_layout("\n\natomic A\n{\n\n\tδint { a = 1; b = 2;\nif a &&\nb {\nc = f(1,\n2); }\nelse {\n} } ta = "
               "1\n;\n\n\n\nλ {}\n\n}",
               R"(atomic A {
  δint {
    a = 1; b = 2;
    if a &&
        b {
      c = f(1,
            2);
    } else {}
  }
  ta = 1;

  λ {}
}
)");
}

TEST_CASE("comments stay where they are") {
  check_layout("fn f(/* a */x: int) { // b  \n// c\nlet y = /* d\n  e */ 1;     // f\n   /// g\n}// h",
               "fn f(/* a */ x: int) { // b\n  // c\n  let y = /* d\n  e */ 1;     // f\n  /// g\n} // h\n");
  check_layout("fn f() // a\n{}", "fn f() // a\n{}\n");
}

TEST_CASE("a long line breaks at its loosest joints") {
  const std::string a(50, 'a');
  const std::string b(50, 'b');
  check_layout("fn f() { x = 1; return " + a + " + 1 || " + b + " || " + a + "; }",
               "fn f() {\n  x = 1;\n  return " + a + " + 1 || " + b + "\n      || " + a + ";\n}\n");
  check_layout("const c = [" + a + ", " + b + ", " + a + "];",
               "const c = [\n  " + a + ", " + b + ",\n  " + a + "\n];\n");
  check_layout("const c = match x { p => " + a + ", q => " + b + " };",
               "const c = match x {\n  p => " + a + ",\n  q => " + b + "\n};\n");
}

TEST_CASE("long enums, comprehensions and fallbacks break between their parts") {
  const std::string a(50, 'a');
  const std::string b(55, 'b');
  check_layout("enum E { p, " + a + "(x: int, y: int), " + b + " }",
               "enum E {\n  p,\n  " + a + "(x: int, y: int),\n  " + b + "\n}\n");
  check_layout("enum E { p, q, " + a + ", " + b + " }", "enum E {\n  p, q, " + a + ", " + b + "\n}\n");
  check_layout("const c = [" + a + " + 1 for k, v in " + b + " if " + a + " || k];",
               "const c = [\n  " + a + " + 1\n      for k, v in " + b + "\n      if " + a + " || k\n];\n");
  check_layout("const c = [" + a + " + " + a + " for k, v in " + b + "];",
               "const c = [\n  " + a + " + " + a + "\n      for k, v in " + b + "\n];\n");
  check_layout("const c = " + a + " ?? " + a + " ?? " + b + ";",
               "const c = " + a + " ?? " + a + "\n    ?? " + b + ";\n");
  check_layout("const c = " + a + " && " + a + " ?? " + b + ";",
               "const c = " + a + "\n    && " + a + " ?? " + b + ";\n");
}

TEST_CASE("a line with a test directive stays whole") {
  const std::string line = "fn f() { return " + std::string(120, 'a') + " + 1; } // error: a\n";
  check_layout(line, line);
  check_layout("fn f() { a = 1; // warning:\n}", "fn f() { a = 1; // warning:\n}\n");
}

TEST_CASE("line ends and the byte-order mark are kept") {
  check_layout("\xEF\xBB\xBF// a\r\nfn f() {\nx=1;\r\n}", "\xEF\xBB\xBF// a\r\nfn f() {\r\n  x = 1;\r\n}\r\n");
}

TEST_CASE("a spelling converts sections and not names") {
  const std::string math = "atomic A { X { X; } Y {} S { state: int; } s0 {} δext X {} δint {} δcon = δext; }\n";
  const std::string plain = "atomic A { inputs { X; } outputs {} state { state: int; } initial {} external X {} "
                            "internal {} confluent = external; }\n";
  CHECK(formatted(plain, Spelling::Math) == math);
  CHECK(formatted(math, Spelling::Plain) == plain);
  CHECK(formatted("atomic A { λ { emit λ; } }", Spelling::Plain) == "atomic A { output { emit λ; } }\n");
}

TEST_CASE("a file with any syntax error is refused") {
  CHECK(formatted("const a = 1") == "refused");
  CHECK(formatted("const a = .5;") == "refused");
}

} // namespace
} // namespace devsc::format
