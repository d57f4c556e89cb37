devs_unit_test(devsc_verify devsc_host)

add_library(unused_function OBJECT objects/unused_function.cpp)
target_include_directories(unused_function PRIVATE ${PROJECT_SOURCE_DIR}/runtime/include)
target_compile_options(unused_function PRIVATE -O1 -ffunction-sections)
add_dependencies(test_verify unused_function)
target_compile_definitions(test_verify PRIVATE UNUSED_FUNCTION_OBJECT="$<TARGET_OBJECTS:unused_function>")
