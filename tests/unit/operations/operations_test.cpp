// The evaluator, the compiled code and the prover each give the operations a meaning. These tests hold them to one, and
// fail when an operation or a built-in has no sample.

#include "check/check.h"
#include "check/vocabulary.h"
#include "codegen/codegen.h"
#include "codegen/jit.h"
#include "collections/value.h"
#include "devs/natives.h"
#include "evaluate/text.h"
#include "evaluate/transition.h"
#include "ir/footprint.h"
#include "kernel/simulation.h"
#include "prove/sections.h"
#include "prove/solver.h"
#include "samples.h"
#include "source/render.h"
#include "text/format.h"

#include <catch2/catch.hpp>
#include <fmt/format.h>

#include <regex>

namespace {

using namespace devsc;
using evaluate::Value;

/// The number of a sample, and then which of its values each of the sample's arguments has.
using Choice = std::array<std::int64_t, 5>;

/// A model whose s0 works out the sample that its parameters choose, into that sample's own field.
struct Subject {
  Subject() {
    std::string text = sample_declarations();
    for (const ArgumentSort& sort : argument_sorts())
      text += fmt::format("const VALUES_{}: list<{}> = [{}];\n", sort.names, sort.type, fmt::join(sort.values, ", "));
    std::string fields;
    std::string arms;
    for (const Sample& sample : all) {
      fields += fmt::format("result_{}: {};\n", choices.size(), sample.type);
      const std::size_t number = choices.size();
      arms += fmt::format("{0} => {{ {1} {2} result_{0} = {3}; }}\n", number, declare_arguments(sample),
                          sample.statements, sample.expression);
    }
    text += fmt::format("atomic Subject(sample: int, a1: int, a2: int, a3: int, a4: int) {{\n"
                        "S {{ {} }}\ns0 {{ match sample {{ {} _ => {{ }} }} }}\n"
                        "δint {{ draw(bernoulli(0.5)); }} }} // so that its record keeps a stream\n",
                        fields, arms);
    source::Diagnostics diagnostics;
    program = check::check(sources, sources.add("samples.devs", text), {}, diagnostics);
    INFO(render(diagnostics, sources));
    REQUIRE_FALSE(diagnostics.has_errors());
  }

  /// Also lists the sample's choices.
  std::string declare_arguments(const Sample& sample) {
    std::vector<Choice> listed{{std::ssize(choices)}};
    std::string text;
    std::size_t place = 0;
    for (const ArgumentSort& sort : argument_sorts()) {
      for (const char name : sort.names) {
        if (!std::regex_search(sample.statements + " " + sample.expression, std::regex(fmt::format(R"(\b{}\b)", name))))
          continue;
        text += fmt::format("let {} = VALUES_{}[a{}]; ", name, sort.names, ++place);
        for (Choice choice : std::exchange(listed, {}))
          for (choice.at(place) = 0; choice.at(place) < std::ssize(sort.values); ++choice.at(place))
            listed.push_back(choice);
      }
    }
    choices.push_back(std::move(listed));
    return text;
  }

  const ir::Model& model() const { return program.models[*program.top]; }
  static std::size_t member(const Choice& choice) { return choice.size() + choice[0]; }
  ir::TypeId type(const Choice& choice) const { return model().atomic()->members[member(choice)].type; }

  /// Empty for a fault.
  std::optional<Value> evaluated(const Choice& choice, devs::Stream stream) const {
    evaluate::Machine machine(program, {});
    machine.surroundings().stream = stream;
    std::vector<Value> parameters;
    std::ranges::transform(choice, std::back_inserter(parameters), Value::of_integer);
    try {
      return evaluate::start(machine, model(), parameters).members[member(choice)];
    } catch (const evaluate::Abort& abort) {
      REQUIRE(std::holds_alternative<evaluate::Fault>(abort.why));
      return std::nullopt;
    }
  }

  std::vector<Sample> all = samples();
  std::vector<std::vector<Choice>> choices; ///< for each sample
  source::SourceSet sources;
  ir::Program program;
};

bool start(devs::Simulation& simulation, const Choice& choice) {
  std::vector<const void*> arguments;
  for (const std::int64_t& argument : choice)
    arguments.push_back(&argument);
  return simulation.start(arguments);
}

devs::Stream first_stream(const devs::ProgramInfo& compiled) {
  devs::Simulation simulation(compiled, {});
  REQUIRE(start(simulation, {-1}));
  return devs::slot_of<devs::Stream>(simulation.component(0), compiled.models[0].stream_offset);
}

std::string compiled_result(const devs::ProgramInfo& compiled, const Choice& choice) {
  devs::Simulation simulation(compiled, {});
  if (!start(simulation, choice))
    return "a fault";
  const devs::FieldInfo& field = compiled.models[0].fields[choice[0]];
  std::string text;
  devs::append_value(text, *field.type, devs::field_of(&simulation.component(0), field.offset),
                     compiled.ticks_per_second);
  return text;
}

/// What the prover makes of one sample, whatever its arguments are.
class Encoding {
public:
  Encoding(const Subject& subject, std::int64_t sample)
      : subject_(subject), executor_(subject.program, subject.model()) {
    parameters_.push_back({executor_.terms.number(sample)});
    while (parameters_.size() < Choice().size())
      parameters_.push_back(executor_.arbitrary(ir::int_type));
    prove::Sections(executor_).start(parameters_);
  }

  bool allows_fault(const Choice& choice) { return is_possible(choice, executor_.trail.failed_since(0)); }
  bool allows(const Choice& choice, const Value& result) { return is_possible(choice, gives(choice, result, true)); }
  bool allows_other(const Choice& choice, const Value& result) {
    return is_possible(choice, gives(choice, result, false));
  }

private:
  prove::Term gives(const Choice& choice, const Value& result, bool truth) {
    const prove::State& end = executor_.trail.state;
    const prove::Term same = executor_.symbols.identical(*end.members[Subject::member(choice)],
                                                         executor_.symbols.literal(result, subject_.type(choice)));
    return executor_.terms.both(end.reach, truth ? same : executor_.terms.negation(same));
  }

  bool is_possible(const Choice& choice, prove::Term outcome) {
    prove::Terms& terms = executor_.terms;
    for (std::size_t place = 1; place < choice.size(); ++place)
      outcome = terms.both(outcome, terms.equal(parameters_[place][0], terms.number(choice.at(place))));
    constexpr std::int64_t effort = 1'000'000;
    solver_.begin(terms, effort);
    return !solver_.refutes(outcome);
  }

  const Subject& subject_;
  prove::Executor executor_;
  prove::Solver solver_;
  std::vector<prove::Symbol> parameters_;
};

/// These need a transition or a network, and are compared with the reference simulator in tests/property, or
/// with plain loops in tests/kernel/test_kept_sums.py.
bool needs_a_run(ir::Op op) {
  using enum ir::Op;
  return op == Elapsed || op == Remaining || op == Bag || op == Component || op == Subcomponent ||
         op == ComponentMember || op == FamilySize || op == FamilyContains || op == FamilyKeys || op == KeptSum ||
         op == Term || op == Service;
}

} // namespace

TEST_CASE("every operation and every built-in has a sample") {
  const Subject subject;
  const ir::Footprint used =
      ir::footprint(subject.program, subject.program.functions[subject.model().atomic()->initialize].body);
  for (std::size_t number = 0; number < ir::op_count; ++number) {
    const auto op = static_cast<ir::Op>(number);
    INFO(ir::name_of(op));
    CHECK(used.ops.contains(op) == (op != ir::Op::Error && ir::group_of(op) != ir::Group::Sugar && !needs_a_run(op)));
  }

  std::string code = "print( stop(";
  // Only compiled code gives these a value, which tests/simulator/test_dates.py checks.
  for (const devs::natives::Signature& native : devs::natives::signatures)
    if (native.reads_epoch)
      code.append(native.name) += "(";
  for (const Sample& sample : subject.all)
    code += sample.statements + sample.expression;
  std::vector<check::Word> words = check::builtin_function_words();
  for (std::uint32_t type = 0; type < subject.program.types.size(); ++type)
    std::ranges::copy(check::method_words(subject.program.types, ir::TypeId{type}), std::back_inserter(words));
  for (const check::Word& word : words)
    CHECK_THAT(code, Catch::Contains(word.name + "("));
}

TEST_CASE("the evaluator and the compiled code give the same results and meet the same faults") {
  const Subject subject;
  const int optimization = GENERATE(0, 2);
  const codegen::Jit jit(codegen::compile(subject.program, subject.sources,
                                          {.optimization = optimization, .takes_many_steps = false},
                                          codegen::Form::Object));
  const devs::Stream stream = first_stream(jit.program());
  for (const std::vector<Choice>& choices : subject.choices) {
    INFO(subject.all[choices[0][0]].expression);
    bool has_result = false;
    for (const Choice& choice : choices) {
      const std::optional<Value> result = subject.evaluated(choice, stream);
      INFO(fmt::format("-O{}, choice {}", optimization, fmt::join(choice, " ")));
      CHECK(compiled_result(jit.program(), choice) ==
            (result ? evaluate::to_text(subject.program, *result, subject.type(choice)) : "a fault"));
      has_result |= result.has_value();
    }
    CHECK(has_result);
  }
}

TEST_CASE("the prover allows what the evaluator does, and nothing else where it is exact") {
  const Subject subject;
  for (const std::vector<Choice>& choices : subject.choices) {
    const Sample& sample = subject.all[choices[0][0]];
    Encoding encoding(subject, choices[0][0]);
    // A prime stride tries some of each argument's values, in the time that a test may take.
    constexpr std::size_t few = 16;
    const std::size_t stride = choices.size() <= few ? 1 : choices.size() <= few * few ? 7 : 53;
    for (std::size_t at = 0; at < choices.size(); at += stride) {
      const Choice& choice = choices[at];
      const std::optional<Value> result = subject.evaluated(choice, {});
      INFO(fmt::format("{}, choice {}", sample.expression, fmt::join(choice, " ")));
      CHECK((result ? encoding.allows(choice, *result) : encoding.allows_fault(choice)));
      if (result && sample.is_exact)
        CHECK_FALSE(encoding.allows_other(choice, *result));
    }
  }
}
