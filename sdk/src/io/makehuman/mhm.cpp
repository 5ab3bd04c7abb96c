#include <likeness/io/makehuman.hpp>

#include "core/names/words.hpp"
#include "core/support/name_map.hpp"
#include "core/support/quoting.hpp"
#include "io/makehuman/formats.hpp"
#include "io/makehuman/people.hpp"
#include "preset/json/typed_text.hpp"
#include "preset/moved_items.hpp"

#include <algorithm>

namespace likeness {
using namespace detail;
using namespace detail::makehuman;

namespace {

class MhmReader {
public:
    void read(Fields fields) {
        const std::string_view record = fields[0];
        if (record == "version") {
            recognised_ = true;
            if (rest_of(fields, 1).starts_with("v1.0") || rest_of(fields, 1).starts_with("1.0")) {
                refuse(ErrorCode::unsupported,
                       "it is from MakeHuman 1.0; open and save it in MakeHuman 1.1 or later");
            }
        } else if (record == "name" || (record == "tags" && preset_.name.empty())) {
            preset_.name = rest_of(fields, 1);
        } else if (record == "modifier") {
            read_modifier(fields);
        } else if (fields.size() > 1 && is_listed("hair eyebrows eyelashes teeth tongue clothes", record)) {
            read_item(fields);
        } else if (record == "skinMaterial" && !is_listed("default none", stem_in(fields))) {
            wear("skin", stem_in(fields), "");
        } else if (record == "material" && lowercase(fields.back()).find("eyes") != std::string::npos) {
            read_eye_material(stem_in(fields));
        } else if (record == "proxy" && fields.size() > 1) {
            preset_.warnings.push_back(
                cat("the body ", quote(fields[1]), " is not used: the figure keeps its own"));
        }
    }

    Preset finish() {
        if (!recognised_) {
            malformed("it is not a MakeHuman character: it has no version or modifier lines");
        }
        // Given together, the three are scaled to sum to 1.
        glm::vec3 ancestry(0);
        int next = 0;
        for (const char* id : {"macrodetails/African", "macrodetails/Asian", "macrodetails/Caucasian"}) {
            const auto [value, fresh] = values_.emplace(id, 1.0F / 3);
            ancestry[next++] = value->second;
            if (fresh) {
                preset_.parameters.push_back({id, value->second});
            }
        }
        // MakeHuman's default skin follows ancestry. Another brings its own colour, if the model has it.
        if (std::abs(ancestry.x - ancestry.y) + std::abs(ancestry.y - ancestry.z) > 0.01F) {
            preset_.colors.push_back({"skin", skin_of_ancestry(ancestry)});
        }
        preset_.worn_ids = std::move(ids_);
        return std::move(preset_);
    }

private:
    /// Of the file that a line ends with, in lower case.
    static std::string stem_in(Fields fields) {
        const std::string path = lowercase(rest_of(fields, 1));
        const std::string name = path.substr(path.find_last_of("/\\") + 1);
        return name.empty() ? "none" : name.substr(0, name.rfind('.'));
    }

    void wear(const std::string& part, const std::string& name, const std::string& id) {
        preset_.parts.push_back({part, name});
        ids_.push_back({name, id});
    }

    /// A name and a UUID, or either alone. There is one of each kind, but for clothes.
    void read_item(Fields fields) {
        const std::string name = lowercase(rest_of(fields.first(std::max<std::size_t>(2, fields.size() - 1)), 1));
        const std::string id = item_id(lowercase(fields.back()));
        if (slots_.insert(fields[0] == "clothes" ? id : std::string(fields[0])).second) {
            const bool has_id = fields.size() > 2 || name.size() == 36;
            wear(fields[0] == "clothes" ? name : std::string(fields[0]), name, has_id ? id : "");
        }
    }

    /// Under the slot's other name, which only a model that tints the iris alone has.
    void read_eye_material(const std::string& name) {
        const NameMap<const char*> irises{{"blue", "5c84a6"},     {"bluegreen", "5c8a8a"}, {"brownlight", "86612e"},
                                          {"deepblue", "3c5c96"}, {"green", "6f7a4a"},     {"grey", "7c8588"},
                                          {"ice", "a4c0cc"},      {"lightblue", "8aa6b8"}};
        if (const auto iris = irises.find(name); iris != irises.end()) {
            preset_.colors.push_back({"iris", require(parse_color(iris->second))});
        }
    }

    void read_modifier(Fields fields) {
        recognised_ = true;
        const auto typed = fields.size() == 3 || (fields.size() > 3 && fields[1].starts_with("custom/"))
                               ? parse_typed_number(fields.back())
                               : std::nullopt;
        if (!typed) {
            malformed("expected \"modifier ID VALUE\" with a number such as 0.5, but found ",
                      quote(rest_of(fields, 0)));
        }
        const std::string id = rest_of(fields.first(fields.size() - 1), 1);
        auto value = static_cast<float>(std::clamp(*typed, id.find('|') == std::string::npos ? 0.0 : -1.0, 1.0));
        if (id == "macrodetails/Age" && value < 0.5F) {
            preset_.warnings.push_back(
                cat("Age ", value, " is below the adult range, and is read as 0.5 (25 years)"));
            value = 0.5F;
        }
        if (const auto [earlier, fresh] = values_.emplace(id, value); fresh) {
            preset_.parameters.push_back({id, value});
        } else if (earlier->second != value) {
            malformed(quote(id), " is given twice; keep one");
        }
    }

    Preset preset_;
    NameMap<float> values_;
    std::vector<TextValue> ids_;
    NameSet slots_;
    bool recognised_ = false;
};

}  // namespace

Result<Preset> parse_mhm(std::string_view text, std::string_view source) {
    return within(source, guarded([&] {
                      MhmReader reader;
                      for_each_record(decode_text(text), [&](Fields fields) { reader.read(fields); });
                      return reader.finish();
                  }));
}

}  // namespace likeness
