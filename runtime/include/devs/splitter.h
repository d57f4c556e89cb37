#pragma once

namespace devs {

class Splitter;

/// For `ProgramInfo::splitter`. It is no call of devs/calls.h, because only a simulator has it.
extern "C" const Splitter* devs_splitter();

} // namespace devs
