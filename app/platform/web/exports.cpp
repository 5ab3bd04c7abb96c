// Takes the place of main: the page starts the creator, steps it, and reads and sets its look.
#include <likeness/core/motion.hpp>
#include <likeness/core/rules.hpp>
#include <likeness/preset/share_code.hpp>

#include "core/support/refusal.hpp"
#include "editor/creator.hpp"
#include "files/export_names.hpp"
#include "files/write.hpp"
#include "platform/web/page.hpp"

namespace likeness::app {
using namespace detail;

namespace {

class PageCreator {
public:
    PageCreator(const char* model, const char* kept_preset)
        : creator_({.model = {.path = model}}), kept_preset_(kept_preset) {}

    void step() {
        creator_.step();
        if (!has_document()) {
            return;
        }
        if (const std::string preset = std::exchange(kept_preset_, ""); !preset.empty()) {
            if (const auto restored = guarded([&] { return set_look(preset, false); }); !restored) {
                creator_.status().tell("Your last work could not be restored.", {restored.error().message});
            }
        }
        if (is_ready() && !std::exchange(was_framed_, true)) {
            document().update_scene();
            creator_.workspace().viewport().look(document(), View::front, false);
            creator_.status().set_text("");
            creator_.redraw();
        }
        tell_of_changes();
    }

    [[nodiscard]] bool has_document() {
        return creator_.workspace().document() != nullptr && !creator_.is_loading();
    }
    [[nodiscard]] bool is_ready() { return has_document() && document().can_show(document().editor.appearance()); }
    [[nodiscard]] bool has_failed_to_open() { return !has_document() && !creator_.is_loading(); }

    std::vector<std::string> set_look(std::string_view text, bool from_stranger) {
        Appearance look = document().editor.appearance();
        Preset preset = require(trim(text).starts_with("lk") ? parse_share_code(text, look) : parse_preset(text));
        std::vector<std::string> warnings;
        if (from_stranger) {
            warnings = require(apply_preset(preset, look)).warnings;
            std::ranges::move(require(sanitize(look)), std::back_inserter(warnings));
            preset = capture_preset(look);
        }
        std::ranges::move(document().apply(preset), std::back_inserter(warnings));
        creator_.status().tell(from_stranger ? "Opened a link. Undo brings back the look before." : "", warnings);
        was_framed_ = was_framed_ && !from_stranger;
        return warnings;
    }

    std::vector<std::string> export_to(std::string_view format, std::string_view profile, const char* path) {
        constexpr std::array<std::string_view, 2> format_keys{"glb", "vrm"};
        Exported file = GameExporter::file_for(document().loaded, document().editor.appearance(),
                                               {.profile = named<FinishProfile>("profile", profile, profile_names),
                                                .format = named<ExportFormat>("format", format, format_keys),
                                                .with_motion = require_humanoid(document().model()).has_value()});
        require(write_file(path, file.bytes));
        return std::move(file.warnings);
    }

private:
    template <class Enum>
    static Enum named(std::string_view kind, std::string_view name, std::span<const std::string_view> names) {
        const auto found = std::ranges::find(names, name);
        if (found == names.end()) {
            throw Refusal(unknown_name(kind, name, std::vector<std::string>(names.begin(), names.end())).value());
        }
        return static_cast<Enum>(found - names.begin());
    }

    [[nodiscard]] Document& document() { return *creator_.workspace().document(); }

    /// Once a drag has ended.
    void tell_of_changes() {
        const Appearance& look = document().editor.appearance();
        const std::string& model = document().source.path;
        if (ImGui::IsAnyMouseDown() || (told_ && told_model_ == model && told_->same_values(look))) {
            return;
        }
        told_ = look;
        told_model_ = model;
        page().call<void>("showsLook", model, format_preset(document().capture()).value_or(""),
                          make_short_code(look).value_or(""));
    }

    Creator creator_;
    std::string kept_preset_;
    bool was_framed_ = false;
    std::optional<Appearance> told_;
    std::string told_model_;
};

// It lasts as long as the page.
PageCreator* running = nullptr;

/// Gives the page the lines that `work` returns, or else its error.
template <class Work>
bool answer_with(Work work) {
    const Result<std::vector<std::string>> lines = guarded(work);
    std::string text = lines ? "" : lines.error().message;
    for (const std::string& line : lines.value_or(std::vector<std::string>())) {
        text += printable(line) + '\n';
    }
    page().call<void>("answer", text);
    return lines.has_value();
}

}  // namespace

LIKENESS_PAGE_EXPORT bool likeness_page_start(const char* model, const char* preset) {
    return answer_with([&] {
        running = new PageCreator(model, preset);
        return std::vector<std::string>();
    });
}

LIKENESS_PAGE_EXPORT void likeness_page_step() {
    running->step();
}

LIKENESS_PAGE_EXPORT bool likeness_page_is_ready() {
    return running->is_ready();
}

LIKENESS_PAGE_EXPORT bool likeness_page_has_failed_to_open() {
    return running->has_failed_to_open();
}

// These two need it to be ready.

LIKENESS_PAGE_EXPORT bool likeness_page_set_look(const char* look, int from_stranger) {
    return answer_with([&] { return running->set_look(look, from_stranger != 0); });
}

LIKENESS_PAGE_EXPORT bool likeness_page_export(const char* format, const char* profile, const char* path) {
    return answer_with([&] { return running->export_to(format, profile, path); });
}

}  // namespace likeness::app
