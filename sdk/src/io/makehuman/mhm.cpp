#include <likeness/io/makehuman.hpp>

#include "core/names/words.hpp"
#include "core/support/name_map.hpp"
#include "core/support/quoting.hpp"
#include "io/makehuman/formats.hpp"
#include "preset/json/typed_text.hpp"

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
            const std::string asset =
                lowercase(rest_of(fields.first(std::max<std::size_t>(2, fields.size() - 1)), 1));
            if (const std::string slot(record == "clothes" ? asset : record); slots_.insert(slot).second) {
                preset_.parts.push_back({slot, asset});
            }
        }
    }

    Preset finish() {
        if (!recognised_) {
            malformed("it is not a MakeHuman character: it has no version or modifier lines");
        }
        // Given together, the three are scaled to sum to 1.
        for (const char* id : {"macrodetails/African", "macrodetails/Asian", "macrodetails/Caucasian"}) {
            if (!values_.contains(id)) {
                preset_.parameters.push_back({id, 1.0F / 3});
            }
        }
        return std::move(preset_);
    }

private:
    void read_modifier(Fields fields) {
        recognised_ = true;
        const auto typed = fields.size() == 3 ? parse_typed_number(fields[2]) : std::nullopt;
        if (!typed) {
            malformed("expected \"modifier ID VALUE\" with a number such as 0.5, but found ",
                      quote(rest_of(fields, 0)));
        }
        const std::string id(fields[1]);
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
