#pragma once

#include <cstdint>

namespace devsc::lsp {

/// Speaks the Language Server Protocol on standard input and output, then ends the process without waiting for a
/// proof. The exit status is 0 if the editor asked for `shutdown` first, and else 1. It also ends when the process
/// `editor` does, unless that is 0.
[[noreturn]] void serve(std::int32_t editor);

} // namespace devsc::lsp
