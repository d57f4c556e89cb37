#pragma once

#include "source/diagnostic.h"

namespace devsc::check::codes {

// Names and imports
inline constexpr source::Code unknown_name{"unknown-name"};
inline constexpr source::Code ambiguous_name{"ambiguous-name"};
inline constexpr source::Code duplicate_name{"duplicate-name"};
inline constexpr source::Code wrong_kind_of_name{"wrong-kind-of-name"};
inline constexpr source::Code unknown_member{"unknown-member"};
inline constexpr source::Code failed_import{"failed-import"};
inline constexpr source::Code circular_definition{"circular-definition"};
inline constexpr source::Code too_complex{"too-complex"};
inline constexpr source::Code bad_top{"bad-top"};

// Types and constants
inline constexpr source::Code type_mismatch{"type-mismatch"};
inline constexpr source::Code bad_type{"bad-type"};
inline constexpr source::Code bad_type_arguments{"bad-type-arguments"};
inline constexpr source::Code cannot_infer{"cannot-infer"};
inline constexpr source::Code bad_operands{"bad-operands"};
inline constexpr source::Code bad_number{"bad-number"};
inline constexpr source::Code bad_resolution{"bad-resolution"};
inline constexpr source::Code ignored_resolution{"ignored-resolution"};
inline constexpr source::Code not_constant{"not-constant"};
inline constexpr source::Code constant_fault{"constant-fault"};
inline constexpr source::Code out_of_range{"out-of-range"};

// Expressions and statements
inline constexpr source::Code bad_arguments{"bad-arguments"};
inline constexpr source::Code no_value{"no-value"};
inline constexpr source::Code unused_value{"unused-value"};
inline constexpr source::Code not_assignable{"not-assignable"};
inline constexpr source::Code bad_index{"bad-index"};
inline constexpr source::Code bad_loop{"bad-loop"};
inline constexpr source::Code bad_pattern{"bad-pattern"};
inline constexpr source::Code incomplete_match{"incomplete-match"};
inline constexpr source::Code unreachable_pattern{"unreachable-pattern"};
inline constexpr source::Code bad_return{"bad-return"};
inline constexpr source::Code missing_return{"missing-return"};
inline constexpr source::Code misplaced{"misplaced"};
inline constexpr source::Code forbidden_effect{"forbidden-effect"};
inline constexpr source::Code read_too_early{"read-too-early"};

// Models
inline constexpr source::Code repeated_section{"repeated-section"};
inline constexpr source::Code bad_port{"bad-port"};
inline constexpr source::Code bad_coupling{"bad-coupling"};
inline constexpr source::Code negative_ta{"negative-ta"};
inline constexpr source::Code illegal_start{"illegal-start"};
inline constexpr source::Code contains_itself{"contains-itself"};

// Processes
inline constexpr source::Code bad_process{"bad-process"};
inline constexpr source::Code bad_request{"bad-request"};
inline constexpr source::Code mixed_keys{"mixed-keys"};
inline constexpr source::Code nothing_remains{"nothing-remains"};

// Equations
inline constexpr source::Code bad_equation{"bad-equation"};

} // namespace devsc::check::codes
