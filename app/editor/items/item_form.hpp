#pragma once

#include "editor/dialogs.hpp"

#include <likeness/core/appearance.hpp>

namespace likeness::app {

/// The dialog that asks which part an item joins.
class ItemForm {
public:
    struct Request {
        std::string file_name;
        std::string name;  // Offered for a new part.
        std::string part;  // Picked at first. Empty if the item settles that itself.
        std::function<void(const std::string& part)> add;
        Action open_as_model;
    };

    ItemForm(Request request, const Appearance& body);
    /// Returns what to do, once it is finished; an empty action if it was cancelled.
    [[nodiscard]] std::optional<Action> draw();

private:
    struct Part {
        std::string name;
        std::string label;
    };

    void draw_parts();

    Request request_;
    std::vector<Part> parts_;
    std::optional<std::size_t> joined_;  // None for a new part.
    std::array<char, 128> new_name_{};
};

}  // namespace likeness::app
