# The package, laid out as Debian installs it. tools/bundle.py makes the wheel from it.
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
set(package ${PROJECT_BINARY_DIR}/lib/python3/dist-packages/devsc)
file(MAKE_DIRECTORY ${package})

add_library(python_package MODULE native/module.cpp native/values.cpp)
target_include_directories(python_package PRIVATE ${PROJECT_SOURCE_DIR}/runtime/include)
target_link_libraries(python_package PRIVATE Python3::Module)
target_compile_options(python_package PRIVATE -O2 -fvisibility=hidden)
# It needs only glibc, and keeps its C++ library from other extensions.
target_link_options(python_package PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs=ALL,--gc-sections)
set_target_properties(python_package PROPERTIES
  PREFIX "" OUTPUT_NAME _native SUFFIX .abi3.so LIBRARY_OUTPUT_DIRECTORY ${package})

file(GLOB sources CONFIGURE_DEPENDS devsc/*.py devsc/*.pyi devsc/py.typed)
foreach(source IN LISTS sources)
  configure_file(${source} ${package}/ COPYONLY)
endforeach()

install(TARGETS python_package DESTINATION lib/python3/dist-packages/devsc)
install(FILES ${sources} DESTINATION lib/python3/dist-packages/devsc)
