#pragma once

namespace devsc::lsp {

/// Speaks the Language Server Protocol on standard input and output, then ends the process without waiting for a
/// proof. The exit status is 0 if the editor asked for `shutdown` first, and else 1.
[[noreturn]] void serve();

} // namespace devsc::lsp
