// Any bytes must get diagnostics or a program, and a program must get through the IR's verifier and LLVM's.

#include "check/check.h"
#include "codegen/codegen.h"
#include "host/loader.h"
#include "ir/verify.h"
#include "source/render.h"

#include <cstdlib>
#include <stdexcept>

using namespace devsc;

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) { // NOLINT(readability-identifier-naming)
  source::SourceSet sources;
  host::FileLoader files(sources);
  const source::FileId main = sources.add("fuzz.devs", {data, size});
  const source::Loader library_only = [&](const source::ImportRequest& request) {
    const bool is_own_file = request.is_path && request.importer == main; // the library imports its parts by path
    return is_own_file ? source::LoadFailure{"no file is read while fuzzing", ""} : files(request);
  };
  source::Diagnostics diagnostics;
  const ir::Program program = check::check(sources, main, {.loader = library_only}, diagnostics);
  source::render(diagnostics, sources);
  if (diagnostics.has_errors())
    return std::getenv("FUZZ_KEEP_ONLY_PROGRAMS") ? -1 : 0; // -1 keeps an input out of the corpus

  if (const auto problems = ir::verify(program); !problems.empty())
    throw std::logic_error(problems.front());
  if (program.top)
    codegen::compile(program, sources, {.optimization = 0, .debug_info = size % 4 == 0}, codegen::Form::LlvmText);
  return 0;
}
