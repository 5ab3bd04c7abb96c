#include "platform/process.hpp"
#include "preset/files/files.hpp"

#include <fcntl.h>
#include <io.h>
#include <windows.h>
// windows.h must come first.
#include <shellapi.h>

#include <cstdio>
#include <cstdlib>

namespace likeness::app {
namespace fs = std::filesystem;

std::vector<std::string> start_process(int /*argc*/, char** /*argv*/) {
    // The output is UTF-8, and the same bytes as elsewhere. The console outlives the program, so it is put back.
    static const UINT earlier_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    static_cast<void>(std::atexit([] { SetConsoleOutputCP(earlier_code_page); }));
    _setmode(_fileno(stdout), _O_BINARY);

    // argv is in the system's code page, and MinGW may have expanded the globs that options take.
    int count = 0;
    wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    for (int i = 1; i < count; ++i) {
        arguments.push_back(detail::to_utf8(words[i]));
    }
    LocalFree(words);
    return arguments;
}

void leave_own_console() {
    if (DWORD only = 0; GetConsoleProcessList(&only, 1) == 1) {
        FreeConsole();
    }
}

std::int64_t process_id() {
    return GetCurrentProcessId();
}

std::string environment_variable(const char* name) {
    const wchar_t* value = _wgetenv(detail::path_from_utf8(name).c_str());
    return value == nullptr ? "" : detail::to_utf8(value);
}

std::optional<FileLock> FileLock::try_take(const fs::path& path) {
    // A file that is not shared is a lock.
    const HANDLE file =
        CreateFileW(path.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, nullptr);
    if (file == INVALID_HANDLE_VALUE) {
        return std::nullopt;
    }
    return FileLock(path, reinterpret_cast<std::intptr_t>(file));
}

FileLock::~FileLock() {
    if (descriptor_ != closed) {
        CloseHandle(reinterpret_cast<HANDLE>(descriptor_));
    }
}

}  // namespace likeness::app
