#pragma once

namespace likeness::app {

/// A file-size limit should fail the write, which cleans up, and not end the program.
void survive_file_size_limit();

}  // namespace likeness::app
