#pragma once

#include <cstddef>

namespace llvm {
class Module;
}

namespace devsc::codegen {

/// One of the pieces, of about equal size, in which a program is compiled side by side.
struct Part {
  std::size_t number = 0, count = 1;
  bool first_is_cold = false; ///< the first part has the cold functions, and no others
};

/// Leaves in the module only the definitions that this part needs. Functions that cannot be inlined are dealt out, each
/// to one part; every part keeps its own copy of the other functions and of the data that it uses.
void keep_part(llvm::Module& module, Part part);

} // namespace devsc::codegen
