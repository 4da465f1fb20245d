#pragma once

namespace gs {

/// Answers a Runner on standard input and output, and ends the process when it hangs up. This is
/// the only part of gemmscope that loads a GPU driver.
[[noreturn]] void serveRunner();

} // namespace gs
