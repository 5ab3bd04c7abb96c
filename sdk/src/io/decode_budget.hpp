#pragma once

#include <likeness/core/limits.hpp>

#include "core/support/refusal.hpp"

namespace likeness::detail {

/// Counts what a file unpacks to, and refuses before the memory is taken.
class DecodeBudget {
public:
    void spend(std::uint64_t bytes) {
        if (bytes > limits::decoded_bytes - spent_) {
            refuse(ErrorCode::limit_exceeded, "it unpacks to more than the limit of ", limits::decoded_bytes >> 20U,
                   " MiB; split the model, or reduce it");
        }
        spent_ += bytes;
    }

private:
    std::uint64_t spent_ = 0;
};

}  // namespace likeness::detail
