#include "cli/options.hpp"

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

Option Options::whole_number(const char* name, std::uint64_t& value, const char* form, const char* help,
                             std::uint64_t least, std::uint64_t most) {
    return Option(command_->add_option(name, value, help)->check(CLI::Range(least, most))->type_name(form));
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
    return CLI::detail::lexical_cast(text, value) ? "" : cat("expected a number, not ", quote(text));
}

}  // namespace likeness::app
