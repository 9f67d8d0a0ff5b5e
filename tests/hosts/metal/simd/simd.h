// Stands in for Apple's header of this name. naga takes only `uint` from it.

#pragma once

namespace simd {
using uint = unsigned int;
}
