// Keeps the declarations of kernel/support.h in the bitcode, where the code generator finds their signatures.

#include "kernel/support.h"

namespace devs {

void keep_declarations(...);

extern "C" void devs_declarations() {
  keep_declarations(devs_fail, devs_fail_arithmetic, devs_illegal, devs_check_deep_call, devs_check_ranges,
                    devs_compare, devs_text, devs_join, devs_copy, devs_retain_value, devs_release_value, devs_print,
                    devs_new_list, devs_zip, devs_list_insert, devs_list_remove, devs_list_contains, devs_list_repeat,
                    devs_heap_remove, devs_map_contains, devs_map_lookup, devs_sort_bag, devs_bag_at, devs_grow_inbox,
                    devs_make_distribution, devs_make_discrete, devs_draw_from, devs_exp, devs_log, devs_sin, devs_cos,
                    devs_tan, devs_pow, devs_atan2, devs_real_modulo, devs_intercept, devs_intercept_delivery,
                    devs_intercept_routes, devs_top_output, devs_add_meters, devs_sample, devs_add_group,
                    devs_stream_key, devs_enter_instance, devs_leave_instance, devs_size_port, devs_add_edge,
                    devs_add_environment, devs_add_invariant, devs_select, devs_start_late, devs_find_component);
}

} // namespace devs
