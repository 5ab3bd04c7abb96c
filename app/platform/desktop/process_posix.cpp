#include "platform/process.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>

namespace likeness::app {
namespace fs = std::filesystem;

std::vector<std::string> start_process(int argc, char** argv) {
    // A file-size limit should fail the write, which cleans up, and not end the program.
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
    return {argv + 1, argv + argc};
}

void leave_own_console() {}

std::int64_t process_id() {
    return getpid();
}

std::string environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

std::optional<FileLock> FileLock::try_take(const fs::path& path) {
    const int descriptor = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (descriptor < 0) {
        return std::nullopt;
    }
    // Any other error means a file system with no locks, where going on is better than never saving.
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(descriptor);
        return std::nullopt;
    }
    return FileLock(path, descriptor);
}

FileLock::~FileLock() {
    if (descriptor_ != closed) {
        std::error_code ignored;
        fs::remove(path_, ignored);
        close(static_cast<int>(descriptor_));
    }
}

}  // namespace likeness::app
