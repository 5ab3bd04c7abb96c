#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace CLI {  // NOLINT(readability-identifier-naming): CLI11's name
class App;
class Option;
}  // namespace CLI

// CLI11 takes longer to compile than any command, so the commands see it only through this.
namespace likeness::app {

/// A declared option, to say more about.
class Option {
public:
    explicit Option(CLI::Option* option) : option_(option) {}

    Option& required();
    Option& needs(Option other);
    Option& excludes(Option other);
    /// The heading that --help lists it under.
    Option& under(const char* heading);

private:
    friend class Options;
    CLI::Option* option_;
};

/// Declares one command's options, each with the variable that takes its value. In --help, `form` stands for the
/// value.
class Options {
public:
    /// Stores a value, and returns what is wrong with it, or nothing.
    using Reader = std::function<std::string(const std::string&)>;

    explicit Options(CLI::App& command) : command_(&command) {}

    /// Sets `name` to that of whatever was typed just before the option.
    void note_option_before(Option option, std::string& name);

    Option flag(const char* name, bool& value, const char* help);
    /// A name with no dashes is positional.
    Option text(const char* name, std::string& value, const char* form, const char* help);
    /// With "=" in `form`, each value must have one.
    Option texts(const char* name, std::vector<std::string>& values, const std::string& form, const char* help);
    /// Every positional value.
    Option words(const char* name, std::vector<std::string>& values, const char* help);
    Option whole_number(const char* name, std::uint64_t& value, const char* form, const char* help,
                        std::uint64_t least = 0, std::uint64_t most = UINT64_MAX);
    Option number(const char* name, float& value, const char* form, const char* help);
    Option number(const char* name, float& value, const char* form, const char* help, float least, float most);
    /// `names` are in the order of the enumeration, and must outlive the parsing.
    template <class Enum>
    Option choice(const char* name, Enum& value, std::span<const std::string_view> names, const char* help) {
        return one_of(name, names, help, [&value](std::size_t index) { value = static_cast<Enum>(index); });
    }

    Option once(const char* name, const std::string& form, const char* help, Reader read);
    /// Each use takes one value, so that it cannot swallow the MODEL after it. They are read in the order typed.
    Option repeated(const char* name, const std::string& form, const char* help, Reader read);
    /// Runs after all are read, and returns what is wrong with them together, or nothing.
    void check(std::function<std::string()> problem);

private:
    Option one_of(const char* name, std::span<const std::string_view> names, const char* help,
                  std::function<void(std::size_t)> store);

    CLI::App* command_;
};

/// A Reader's work for a finite number.
[[nodiscard]] std::string read_number(const std::string& text, float& value);

}  // namespace likeness::app
