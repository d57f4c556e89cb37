#pragma once

#include "codegen/frame.h"

#include <vector>

namespace devsc::codegen {

/// Those that one message goes to, at the same input of the same model.
struct Receivers {
  Value* first = nullptr;  ///< a record
  Value* count = nullptr;  ///< an i32; 0 if there is no message
  Value* routes = nullptr; ///< if there are several, the numbers of all their records
};

/// Where λ leaves its messages with `Sending::Hold`: a place for one on each input port of each atomic model. These are
/// variables of the step, which LLVM keeps in registers.
class HeldMessages {
public:
  HeldMessages(Frame& frame, Value* area) : frame_(frame), area_(area) {}

  /// Makes the variables, with nothing held for these inputs.
  static HeldMessages open(Frame& frame, const std::vector<PortRef>& inputs);

  Value* area() const { return area_; }

  /// Keeps the inbox entry that `make_entry` gives, unless the place is taken.
  void hold(PortRef input, Receivers receivers, llvm::function_ref<Value*()> make_entry);
  /// Notes that not all the messages could be held.
  void refuse();

  Value* is_refused();
  Receivers receivers(PortRef input);
  Value* entry(PortRef input);

private:
  Value* place(PortRef input);
  void set_receivers(PortRef input, Receivers receivers);

  Frame& frame_;
  Value* area_;
};

} // namespace devsc::codegen
