#pragma once

// What another project includes. None of these needs MLIR's or LLVM's headers.
#include "driver/analysis.h"
#include "driver/export.h"
#include "driver/lowering.h"
#include "driver/run.h"
#include "support/error.h"
