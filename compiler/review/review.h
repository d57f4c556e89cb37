#pragma once

#include "prove/prove.h"
#include "source/diagnostic.h"
#include "source/source_set.h"

namespace devsc::review {

struct Options {
  bool strict = false;  ///< an obligation that is not proved is an error
  bool explain = false; ///< every verdict will be shown, not only those that give a warning
};

/// Proves and lints the models of the main file and those that the top model may contain, in a program that passed the
/// checker.
prove::Result review(const ir::Program& program, const source::SourceSet& sources, source::FileId main, Options options,
                     source::Diagnostics& diagnostics);

/// The diagnostics without the warnings that an `// allow: CODE` comment silences. Each of the other warnings says how
/// to silence it, and becomes an error if `deny`.
source::Diagnostics settle_warnings(const source::Diagnostics& diagnostics, const source::SourceSet& sources,
                                    bool deny);

} // namespace devsc::review
