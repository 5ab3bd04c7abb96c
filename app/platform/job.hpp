#pragma once

#include "platform/host.hpp"

#include <chrono>
#include <future>
#include <utility>

namespace likeness::app {

/// Slow work, on another thread. A plain web page has none, so there it is done by take(), once a frame has had the
/// chance to say that it is under way. Destroying a job waits for its thread.
template <class T>
class Job {
public:
    template <class... Call>
    void start(Call&&... call) {
        result_ = std::async(in_browser ? std::launch::deferred : std::launch::async, std::forward<Call>(call)...);
        was_asked_ = false;
    }

    /// From start() until take().
    [[nodiscard]] bool is_running() const { return result_.valid(); }

    /// Ask once a frame.
    [[nodiscard]] bool can_take(std::chrono::milliseconds patience = {}) {
        return is_running() && (in_browser ? std::exchange(was_asked_, true)
                                           : result_.wait_for(patience) == std::future_status::ready);
    }

    [[nodiscard]] T take() { return result_.get(); }

private:
    std::future<T> result_;
    bool was_asked_ = false;
};

}  // namespace likeness::app
