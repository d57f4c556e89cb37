#include "link/lld.h"

#include <lld/Common/Driver.h>

LLD_HAS_DRIVER(elf)

namespace devsc::link {

bool run_lld(const std::vector<std::string>& arguments, std::string& log) {
  std::vector<const char*> argv{"ld.lld"};
  for (const auto& argument : arguments)
    argv.push_back(argument.c_str());
  llvm::raw_string_ostream stream(log);
  return lld::lldMain(argv, stream, stream, {{lld::Gnu, &lld::elf::link}}).retCode == 0;
}

} // namespace devsc::link
