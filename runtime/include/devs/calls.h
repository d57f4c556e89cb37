#pragma once

// Every function that generated code may call. The quick ones are defined in runtime/inline, and compiled into each
// program; the others are in runtime/support. Values are borrowed, and results are the caller's, unless a comment says
// otherwise.

#include "devs/calls/build.h"
#include "devs/calls/collections.h"
#include "devs/calls/context.h"
#include "devs/calls/delays.h"
#include "devs/calls/equations.h"
#include "devs/calls/families.h"
#include "devs/calls/faults.h"
#include "devs/calls/inboxes.h"
#include "devs/calls/listeners.h"
#include "devs/calls/numbers.h"
#include "devs/calls/observers.h"
#include "devs/calls/parts.h"
#include "devs/calls/processes.h"
#include "devs/calls/random.h"
#include "devs/calls/statistics.h"
#include "devs/calls/step.h"
#include "devs/calls/strings.h"
#include "devs/calls/values.h"
