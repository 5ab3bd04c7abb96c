#pragma once

#include <atomic>
#include <mutex>

namespace likeness::detail {

/// Does some work once, or again if it threw. std::call_once would then hang, in libstdc++ on Windows and on some
/// processors (GCC bug 66146).
class Once {
public:
    template <class Work>
    void run(Work&& work) {
        if (done_.load(std::memory_order_acquire)) {
            return;
        }
        const std::scoped_lock locked(lock_);
        if (!done_.load(std::memory_order_relaxed)) {
            work();
            done_.store(true, std::memory_order_release);
        }
    }

private:
    std::atomic<bool> done_ = false;
    std::mutex lock_;
};

}  // namespace likeness::detail
