#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace tilereel::test {

/// Calls check() with each instruction set that this processor has.
template <typename Check>
void for_simd_targets(const Check& check) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        check();
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace tilereel::test
