#pragma once

#include "codegen/frame.h"

#include <vector>

namespace devsc::codegen {

/// Where λ leaves its messages with `Sending::Hold`: a place for one on each input port of each atomic model. These are
/// variables of the step, which LLVM keeps in registers.
class HeldMessages {
public:
  HeldMessages(Frame& frame, Value* area) : frame_(frame), area_(area) {}

  /// Makes the variables, with nothing held for these inputs.
  static HeldMessages open(Frame& frame, const std::vector<PortRef>& inputs);

  Value* area() const { return area_; }

  /// Keeps the inbox entry that `make_entry` gives, unless the place is taken.
  void hold(PortRef input, Value* receiver, llvm::function_ref<Value*()> make_entry);
  /// Notes that not all the messages could be held.
  void refuse();

  Value* is_refused();
  /// Null if there is no message.
  Value* receiver(PortRef input);
  Value* entry(PortRef input);

private:
  Value* place(PortRef input);

  Frame& frame_;
  Value* area_;
};

} // namespace devsc::codegen
