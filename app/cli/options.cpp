#include "cli/options.hpp"

#include "core/support/numbers.hpp"
#include "core/support/quoting.hpp"
#include "core/support/text.hpp"

#include <CLI/CLI.hpp>

namespace likeness::app {
using namespace detail;

namespace {

CLI::Option* add_reader(CLI::App& command, const char* name, const char* help, Options::Reader read) {
    const auto read_or_throw = [name, read = std::move(read)](const std::string& text) {
        if (const std::string problem = read(text); !problem.empty()) {
            throw CLI::ValidationError(name, problem);
        }
    };
    return command.add_option_function<std::string>(name, read_or_throw, help);
}

/// Decimal however it is padded, where CLI11 would read "010" as octal. As in C, "0x" starts a hexadecimal number
/// and a minus sign counts back from 2^64, so that any hash can be a seed.
std::optional<std::uint64_t> parse_whole_number(std::string_view text) {
    text = trim(text);
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) {
        text.remove_prefix(1);
    }
    const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
    const auto value = hexadecimal ? parse_unsigned(text.substr(2), 16) : parse_unsigned(text);
    if (value && negative) {
        return 0 - *value;
    }
    return value;
}

}  // namespace

Option& Option::required() {
    option_->required();
    return *this;
}

Option& Option::needs(Option other) {
    option_->needs(other.option_);
    return *this;
}

Option& Option::excludes(Option other) {
    option_->excludes(other.option_);
    return *this;
}

Option& Option::under(const char* heading) {
    option_->group(heading);
    return *this;
}

void Options::note_option_before(Option option, std::string& name) {
    option.option_->each([command = command_, option, &name](const std::string& /*value*/) {
        const std::vector<CLI::Option*>& order = command->parse_order();
        const auto place = std::ranges::find(order, option.option_);
        name = place == order.begin() ? "" : (*std::prev(place))->get_name();
    });
}

Option Options::flag(const char* name, bool& value, const char* help) {
    return Option(command_->add_flag(name, value, help));
}

Option Options::text(const char* name, std::string& value, const char* form, const char* help) {
    return Option(command_->add_option(name, value, help)->type_name(form));
}

Option Options::texts(const char* name, std::vector<std::string>& values, const std::string& form,
                      const char* help) {
    return repeated(name, form, help, [&values, form](const std::string& text) {
        if (form.find('=') != std::string::npos && text.find('=') == std::string::npos) {
            return cat("expected ", form, ", not ", quote(text));
        }
        values.push_back(text);
        return std::string();
    });
}

Option Options::words(const char* name, std::vector<std::string>& values, const char* help) {
    return Option(command_->add_option(name, values, help)->type_name(""));
}

Option Options::whole_number(const char* name, std::uint64_t& value, const char* form, const char* help,
                             std::uint64_t least, std::uint64_t most) {
    return once(name, form, help, [&value, least, most](const std::string& text) {
        const std::optional<std::uint64_t> number = parse_whole_number(text);
        if (!number || *number < least || *number > most) {
            return cat("expected a whole number from ", least, " to ", most, ", not ", quote(text));
        }
        value = *number;
        return std::string();
    });
}

Option Options::number(const char* name, float& value, const char* form, const char* help) {
    return once(name, form, help, [&value](const std::string& text) { return read_number(text, value); });
}

Option Options::number(const char* name, float& value, const char* form, const char* help, float least,
                       float most) {
    return once(name, form, help, [&value, least, most](const std::string& text) {
        const bool fits = read_number(text, value).empty() && value >= least && value <= most;
        return fits ? "" : cat("expected a number from ", least, " to ", most, ", not ", quote(text));
    });
}

Option Options::one_of(const char* name, std::span<const std::string_view> names, const char* help,
                       std::function<void(std::size_t)> store) {
    const std::vector<std::string> choices(names.begin(), names.end());
    const auto read = [choices, store = std::move(store)](const std::string& text) {
        const auto found = std::find(choices.begin(), choices.end(), text);
        if (found == choices.end()) {
            return cat("expected ", quote_list(choices, " or "), ", not ", quote(text));
        }
        store(static_cast<std::size_t>(found - choices.begin()));
        return std::string();
    };
    std::string form;
    for (const std::string& choice : choices) {
        form += cat(form.empty() ? "" : "|", choice);
    }
    return once(name, form, help, read);
}

Option Options::once(const char* name, const std::string& form, const char* help, Reader read) {
    return Option(add_reader(*command_, name, help, std::move(read))->type_name(form));
}

Option Options::repeated(const char* name, const std::string& form, const char* help, Reader read) {
    return Option(add_reader(*command_, name, help, std::move(read))->trigger_on_parse()->type_name(form + "..."));
}

void Options::check(std::function<std::string()> problem) {
    command_->callback([problem = std::move(problem)] {
        if (const std::string message = problem(); !message.empty()) {
            throw CLI::ValidationError(message);
        }
    });
}

std::string read_number(const std::string& text, float& value) {
    const std::optional<double> number = parse_number(trim(text));
    if (!number || std::abs(*number) > std::numeric_limits<float>::max()) {
        return cat("expected a finite number such as 0.5, not ", quote(text));
    }
    value = static_cast<float>(*number);
    return "";
}

}  // namespace likeness::app
