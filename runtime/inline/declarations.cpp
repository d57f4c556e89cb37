// Keeps every declaration of devs/calls.h in the bitcode, where the code generator finds their signatures.

#include "devs/calls.h"

namespace devs {

void keep_declarations(...) __asm__("devs_keep_declarations");

extern "C" void devs_declarations();
void devs_declarations() { keep_declarations(DEVS_CALLS); }

} // namespace devs
