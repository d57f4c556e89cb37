#pragma once

// A long program would keep LLVM busy for many seconds. Below -O3 it gives up a little speed to compile sooner.

#include "codegen/codegen.h"

namespace llvm {
class Module;
}

namespace devsc::codegen {

/// Whether there is time to inline each transition into both the general step and the direct ones.
bool can_afford_copies(const ir::Program& program, const Options& options);

bool needs_economy(const ir::Program& program, const Options& options);

/// Whether the body of a coupled model has so little to do, beside what it asks of the runtime and of the functions
/// that it calls, that it is not worth optimising.
bool is_light_body(const ir::Program& program, ir::FunctionId body);

/// Has the larger quick cases of runtime/inline called, not copied to every use.
void share_bulky_helpers(llvm::Module& runtime);

} // namespace devsc::codegen
