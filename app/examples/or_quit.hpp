#pragma once

#include <likeness/core/result.hpp>

#include <cstdlib>
#include <iostream>
#include <utility>

namespace game {

template <class T>
T or_quit(likeness::Result<T> result) {
    if (!result) {
        std::cerr << result.error().message << '\n';
        std::exit(1);
    }
    if constexpr (!std::is_void_v<T>) {
        return std::move(*result);
    }
}

}  // namespace game
