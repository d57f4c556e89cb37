#pragma once

#include "source/diagnostic.h"

namespace devsc::lint::codes {

inline constexpr source::Code timer_restart{"timer-restart"};
inline constexpr source::Code unhandled_input{"unhandled-input"};
inline constexpr source::Code unused_output{"unused-output"};
inline constexpr source::Code unused_process{"unused-process"};
inline constexpr source::Code unused_resource{"unused-resource"};
inline constexpr source::Code unentered_variant{"unentered-variant"};
inline constexpr source::Code zero_time_cycle{"zero-time-cycle"};
inline constexpr source::Code duplicate_coupling{"duplicate-coupling"};
inline constexpr source::Code drawn_once{"drawn-once"};
inline constexpr source::Code second_sender{"second-sender"};
inline constexpr source::Code lost_exit{"lost-exit"};

} // namespace devsc::lint::codes
