#pragma once

#include "character.hpp"

namespace likeness::app {

struct EditArguments {
    ModelArguments model;
    StateArguments state;
    bool gpu = false;
    bool recompute_normals = false;
};

/// Runs the creator's window until it is closed, and returns the exit status. Throws Refusal if there can be no
/// window. Later errors become a message in it, and leave the character as it was.
[[nodiscard]] int run_creator(const EditArguments& arguments);

}  // namespace likeness::app
