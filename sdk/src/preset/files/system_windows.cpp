#include "preset/files/system.hpp"

#include "preset/files/files.hpp"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include <cerrno>

namespace likeness::detail {
namespace fs = std::filesystem;

namespace {

constexpr std::wstring_view literal_prefix = LR"(\\?\)";
constexpr std::wstring_view literal_server_prefix = LR"(\\?\UNC\)";

/// The text of a call that, given too little room, returns how much it needs. Empty if it fails.
template <class Call>
std::wstring text_from(Call call) {
    std::wstring text(call(nullptr, 0), L'\0');
    const DWORD length = text.empty() ? 0 : call(text.data(), static_cast<DWORD>(text.size()));
    text.resize(length < text.size() ? length : 0);
    return text;
}

std::wstring full_name(const fs::path& path) {
    return text_from(
        [&](wchar_t* text, DWORD room) { return GetFullPathNameW(path.c_str(), room, text, nullptr); });
}

/// Empty if there is no such file or folder.
std::wstring final_name(const fs::path& path) {
    const HANDLE file = CreateFileW(path.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                    nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (file == INVALID_HANDLE_VALUE) {
        return {};
    }
    const std::unique_ptr<void, decltype(&CloseHandle)> closer(file, CloseHandle);
    const std::wstring name =
        text_from([&](wchar_t* text, DWORD room) { return GetFinalPathNameByHandleW(file, text, room, 0); });
    if (name.starts_with(literal_server_prefix)) {
        return LR"(\\)" + name.substr(literal_server_prefix.size());
    }
    return name.starts_with(literal_prefix) ? name.substr(literal_prefix.size()) : name;
}

}  // namespace

fs::path path_from_utf8(std::string_view text) {
    std::wstring wide(text.size(), L'\0');
    const auto size = static_cast<int>(text.size());
    wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
    return wide;
}

std::string to_utf8(const fs::path& path) {
    const std::wstring& wide = path.native();
    std::string text(3 * wide.size(), '\0');
    text.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), text.data(),
                                    static_cast<int>(text.size()), nullptr, nullptr));
    return text;
}

File open_file(const fs::path& path, const char* mode) {
    return File(_wfopen(path.c_str(), fs::path(mode).c_str()));
}

File create_file(const fs::path& path) {
    // msvcrt's fopen has no "x".
    const int descriptor = _wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    File file(descriptor < 0 ? nullptr : _fdopen(descriptor, "wb"));
    if (!file && descriptor >= 0) {
        _close(descriptor);
    }
    return file;
}

std::optional<File> open_stream(const fs::path& path) {
    // NUL, CON and pipes are in the namespace of devices.
    if (full_name(path).starts_with(LR"(\\.\)")) {
        return open_file(path, "wb");
    }
    if (is_folder(path)) {
        errno = EISDIR;
        return File();
    }
    return std::nullopt;
}

bool commit_to_disk(std::FILE* file) {
    return _commit(_fileno(file)) == 0;
}

std::error_code rename_over(const fs::path& source, const fs::path& target) {
    // Virus scanners and indexers hold a new file for a moment.
    constexpr int most_attempts = 10;
    constexpr DWORD pause_ms = 50;
    for (int attempt = 1;; ++attempt) {
        if (MoveFileExW(source.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0) {
            return {};
        }
        const DWORD cause = GetLastError();
        if (cause != ERROR_SHARING_VIOLATION && cause != ERROR_ACCESS_DENIED) {
            return {static_cast<int>(cause), std::system_category()};
        }
        if (attempt == most_attempts) {
            return std::make_error_code(std::errc::device_or_resource_busy);
        }
        Sleep(pause_ms);
    }
}

fs::path follow_links(const fs::path& path, std::error_code& error) {
    // MinGW's weakly_canonical follows neither links nor junctions, and keeps the letter case that it is given.
    const fs::path full = full_name(path);
    error = full.empty() ? std::make_error_code(std::errc::invalid_argument) : std::error_code();
    for (fs::path start = full; !start.empty(); start = start.parent_path()) {
        if (const fs::path real = final_name(start); !real.empty()) {
            const fs::path rest = full.lexically_relative(start);
            return rest == "." ? real : real / rest;
        }
        if (!start.has_relative_path()) {
            break;
        }
    }
    return full;
}

}  // namespace likeness::detail
