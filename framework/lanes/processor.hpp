#pragma once

#include "framework/lanes/isa.hpp"

namespace hedgerow {

/// The widest instruction set that this processor has, whatever HEDGEROW_ISA says.
Isa widest_present();

}  // namespace hedgerow
