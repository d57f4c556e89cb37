#pragma once

#include <string>
#include <vector>

/// Code that uses an operation, on arguments that are named by their types; see `argument_sorts`.
struct Sample {
  std::string type;
  std::string expression;
  std::string statements; ///< before the expression
  bool is_exact = false;  ///< the prover must know its value, and not only allow it
};

struct ArgumentSort {
  std::string names; ///< a letter each
  std::string type;
  std::vector<std::string> values;
};

std::string sample_declarations();
std::vector<ArgumentSort> argument_sorts();
/// Those that are written out, and one for each row of the tables of natives and distributions.
std::vector<Sample> samples();
