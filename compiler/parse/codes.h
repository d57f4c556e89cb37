#pragma once

#include "source/diagnostic.h"

namespace devsc::parse::codes {

inline constexpr source::Code not_utf8{"not-utf8"};
inline constexpr source::Code source_too_large{"source-too-large"};
inline constexpr source::Code too_deep{"too-deep"};
inline constexpr source::Code too_many_errors{"too-many-errors"};
inline constexpr source::Code unexpected_character{"unexpected-character"};
inline constexpr source::Code unclosed_comment{"unclosed-comment"};
inline constexpr source::Code unclosed_string{"unclosed-string"};
inline constexpr source::Code wrong_quotes{"wrong-quotes"};
inline constexpr source::Code bad_escape{"bad-escape"};
inline constexpr source::Code bad_number{"bad-number"};
inline constexpr source::Code unclosed_bracket{"unclosed-bracket"};
inline constexpr source::Code unmatched_bracket{"unmatched-bracket"};
inline constexpr source::Code missing_semicolon{"missing-semicolon"};
inline constexpr source::Code unexpected_token{"unexpected-token"};
inline constexpr source::Code wrong_operator{"wrong-operator"};
inline constexpr source::Code reserved_word{"reserved-word"};
inline constexpr source::Code chained_comparison{"chained-comparison"};
inline constexpr source::Code arithmetic_beside_fallback{"arithmetic-beside-fallback"};
inline constexpr source::Code bad_variant_test{"bad-variant-test"};
inline constexpr source::Code bad_comprehension{"bad-comprehension"};
inline constexpr source::Code bad_payload{"bad-payload"};
inline constexpr source::Code misplaced_keyword{"misplaced-keyword"};
inline constexpr source::Code outside_process{"outside-process"};
inline constexpr source::Code missing_arm{"missing-arm"};
inline constexpr source::Code mixed_collection{"mixed-collection"};
inline constexpr source::Code missing_value{"missing-value"};
inline constexpr source::Code bad_confluent_order{"bad-confluent-order"};
inline constexpr source::Code port_indices{"port-indices"};

} // namespace devsc::parse::codes
