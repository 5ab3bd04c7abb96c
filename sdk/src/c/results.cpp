#include "c/calls.hpp"

using namespace likeness;
using namespace likeness::detail;
using namespace likeness::detail::c;

namespace {

static_assert(LIKENESS_ERROR_INVALID_ARGUMENT == 1 + static_cast<int>(ErrorCode::invalid_argument) &&
              LIKENESS_ERROR_IO == 1 + static_cast<int>(ErrorCode::io));

// It holds no text, and so needs no memory.
const Handle no_memory("likeness_error");

bool is_no_memory(const void* handle) {
    return handle == &no_memory;
}

}  // namespace

likeness_error* c::current_error() noexcept {
    try {
        Error error;
        try {
            error = guarded([] { throw; }).error();
        } catch (const std::bad_alloc&) {
            throw;
        } catch (...) {
            error = {ErrorCode::io, "the host's callback threw an exception"};
        }
        return reinterpret_cast<likeness_error*>(static_cast<Handle*>(new Box<likeness_error>(std::move(error))));
    } catch (...) {
        return reinterpret_cast<likeness_error*>(const_cast<Handle*>(&no_memory));
    }
}

const char* likeness_version() {
    return LIKENESS_VERSION;
}

void likeness_free(void* handle) {
    if (!is_no_memory(handle)) {
        delete static_cast<Handle*>(handle);
    }
}

uint32_t likeness_error_code(const likeness_error* error) {
    if (is_no_memory(error)) {
        return LIKENESS_ERROR_LIMIT_EXCEEDED;
    }
    const Error* contents = contents_if(error);
    return contents == nullptr ? 0 : 1 + static_cast<uint32_t>(contents->code);
}

const char* likeness_error_message(const likeness_error* error) {
    if (is_no_memory(error)) {
        return "there is not enough memory";
    }
    const Error* contents = contents_if(error);
    return contents == nullptr ? "" : contents->message.c_str();
}

const char* likeness_buffer_data(const likeness_buffer* buffer) {
    const std::string* contents = contents_if(buffer);
    return contents == nullptr ? "" : contents->c_str();
}

size_t likeness_buffer_size(const likeness_buffer* buffer) {
    const std::string* contents = contents_if(buffer);
    return contents == nullptr ? 0 : contents->size();
}
