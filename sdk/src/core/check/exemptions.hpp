#pragma once

#include <likeness/core/check.hpp>

namespace likeness::detail {

/// Throws a Refusal for an exemption that names no kind of finding.
void remove_exempt(const Controls& controls, std::vector<Finding>& findings);

}  // namespace likeness::detail
