#pragma once

#include "io/gltf/source.hpp"

#include <map>

// Exporters make slips that viewers forgive. These mend them in the source, so that whatever is written from it
// is valid. Each is safe on any input.
namespace likeness::detail {

/// One warning for each kind of slip, however often it occurs.
class Repairs {
public:
    /// `slip` says where and what; `remedy` is the same for all of its kind, and must outlive this.
    void note(std::string slip, std::string_view remedy);
    void append_to(std::vector<std::string>& warnings) const;

private:
    struct Kind {
        std::string first_slip;
        std::size_t count = 0;
    };
    std::map<std::string_view, Kind> kinds_;
};

/// Before the schema is checked.
void repair_json(Json& root, Repairs& repairs);
/// After `source.parsed` is made: attributes of the wrong length or type, or that hold what is not a number. Throws
/// Refusal.
void repair_attributes(GltfSource& source, DecodeBudget& budget, Repairs& repairs);

}  // namespace likeness::detail
