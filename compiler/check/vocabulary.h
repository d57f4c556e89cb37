#pragma once

#include "ir/type.h"

/// The names that are built in, for an editor to offer. Each list is made in the file that checks those names.
namespace devsc::check {

struct Word {
  std::string name;
  std::string type; ///< or signature, as in `fn(x, y)`
};

std::vector<Word> builtin_value_words();
std::vector<Word> builtin_type_words();
std::vector<Word> builtin_function_words();
std::vector<Word> distribution_words();
std::vector<Word> method_words(const ir::Types& types, ir::TypeId type);

/// In a survey, a type parameter stands for an enum of its name. This is its only variant, which cannot be written.
inline constexpr std::string_view unknown_variant = "?";

} // namespace devsc::check
