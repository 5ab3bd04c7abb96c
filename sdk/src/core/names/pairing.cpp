#include "core/names/pairing.hpp"

#include "core/names/vocabulary.hpp"
#include "core/support/name_map.hpp"

#include <algorithm>

namespace likeness::detail {
namespace {

/// Longer names are not an artist's, and trying each of their words would take quadratic time.
constexpr std::size_t most_paired_words = 32;

/// A name that differs from another in one word, by an opposite.
struct Link {
    std::uint32_t other = 0;
    std::size_t word = 0;  // Which word; past the end for the "X" of "X_NEGATIVE_".
    bool other_is_positive = false;
    bool weak = false;
};

std::string words_key(std::span<const Word> words, std::size_t replaced, std::string_view replacement) {
    std::string key;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string_view word = i == replaced ? replacement : words[i].text;
        key += word;
        key += word.empty() ? "" : " ";
    }
    return key;
}

/// "X" and "X_NEGATIVE_".
void name_negated_pair(NamePair& pair, const std::string& positive) {
    pair.negative_word = "NEGATIVE";
    pair.positive_word = "POSITIVE";
    pair.stem = positive;
    pair.long_name = positive + "_NEGATIVE-POSITIVE";
}

std::string without_word(const std::string& name, const Word& word, bool first_word) {
    constexpr std::string_view separators = "_-. :/|";
    std::size_t begin = word.begin;
    std::size_t end = word.end;
    if (begin > 0 && end < name.size() && (name.substr(begin - 1, 1) + name[end] == "()")) {
        --begin;
        ++end;
    }
    if (!first_word && begin > 0 && separators.find(name[begin - 1]) != std::string_view::npos) {
        --begin;
    } else if (first_word && end < name.size() && separators.find(name[end]) != std::string_view::npos) {
        ++end;
    }
    return name.substr(0, begin) + name.substr(end);
}

class PairFinder {
public:
    PairFinder(std::span<const std::string> names, std::span<const OppositeWords> extra)
        : names_(names), vocabulary_(extra), links_(names.size()), seen_(names.size()) {
        for (std::uint32_t i = 0; i < names.size(); ++i) {
            auto words = split_words(names[i], vocabulary_.words());
            words_.push_back(words.size() <= most_paired_words ? std::move(words) : std::vector<Word>{});
            by_key_[words_key(words_[i], words_[i].size(), "")].push_back(i);
        }
    }

    std::vector<NamePair> find() {
        for (std::uint32_t i = 0; i < names_.size(); ++i) {
            link(i);
        }
        drop_weak_rivals();
        for (std::uint32_t i = 0; i < names_.size(); ++i) {
            if (!seen_[i] && !links_[i].empty()) {
                match(cluster_of(i));
            }
        }
        choose_names();
        return std::move(pairs_);
    }

private:
    [[nodiscard]] std::span<const std::uint32_t> with_word(std::uint32_t name, std::size_t word,
                                                           std::string_view replacement) const {
        const auto found = by_key_.find(words_key(words_[name], word, replacement));
        return found == by_key_.end() ? std::span<const std::uint32_t>{} : found->second;
    }

    [[nodiscard]] bool carries_sign(std::span<const Word> words) const {
        return std::any_of(words.begin(), words.end(), [&](const Word& word) {
            const auto opposites = vocabulary_.opposites_of(word.text);
            // Inside a name, "pos" is short for "position".
            return !opposites.empty() && opposites.back().kind == Opposition::sign &&
                   (word.text != "pos" || &word == &words.back());
        });
    }

    [[nodiscard]] bool is_in_family(std::uint32_t name, std::size_t word, std::string_view opposite) const {
        const auto& words = words_[name];
        const auto demographic = [](const Word& other) { return is_demographic(other.text); };
        if (demographic(words[word]) && std::count_if(words.begin(), words.end(), demographic) > 1) {
            return true;
        }
        const auto own = relatives_of(words[word].text);
        const auto relatives = relatives_of(opposite);
        return std::any_of(relatives.begin(), relatives.end(), [&](std::string_view relative) {
            return relative != opposite && relative != words[word].text &&
                   std::find(own.begin(), own.end(), relative) != own.end() &&
                   !with_word(name, word, relative).empty();
        });
    }

    /// A weak word names a direction at the end of a name, and a place elsewhere or on something hidden.
    static bool names_direction(std::span<const Word> words, std::size_t word) {
        const auto is_side = [](const Word& other) { return is_listed("left right", spell_out_side(other.text)); };
        const auto is_place = [](const Word& other) {
            return is_listed("hide hidden hair teeth 歯 牙 無 消 髪 唇 瞼", other.text);
        };
        const auto rest = words.subspan(word + 1);
        return std::all_of(rest.begin(), rest.end(), is_side) && std::none_of(words.begin(), words.end(), is_place);
    }

    void link(std::uint32_t name) {
        const auto& words = words_[name];
        const bool has_sign = carries_sign(words);
        for (std::size_t word = 0; word < words.size(); ++word) {
            for (const Opposite& opposite : vocabulary_.opposites_of(words[word].text)) {
                const bool weak = opposite.kind == Opposition::weak;
                const auto others = with_word(name, word, opposite.word);
                if (others.empty() || (has_sign && opposite.kind != Opposition::sign) ||
                    (weak && !names_direction(words, word)) || is_in_family(name, word, opposite.word)) {
                    continue;
                }
                // Two are enough to show that the choice is ambiguous.
                for (const std::uint32_t other : others.first(std::min<std::size_t>(others.size(), 2))) {
                    if (!is_tracker_name(words) || !is_tracker_name(words_[other])) {
                        links_[name].push_back({other, word, opposite.positive, weak});
                    }
                }
            }
        }
        if (words.size() > 1 && words.back().text == "negative" && links_[name].empty()) {
            for (const std::uint32_t other : with_word(name, words.size() - 1, "")) {
                links_[name].push_back({other, words.size() - 1, true, false});
                links_[other].push_back({name, words.size() - 1, false, false});
            }
        }
    }

    void drop_weak_rivals() {
        std::vector<bool> strong(links_.size());
        for (std::size_t i = 0; i < links_.size(); ++i) {
            strong[i] =
                std::any_of(links_[i].begin(), links_[i].end(), [](const Link& link) { return !link.weak; });
        }
        for (std::size_t i = 0; i < links_.size(); ++i) {
            std::erase_if(links_[i],
                          [&](const Link& link) { return link.weak && (strong[i] || strong[link.other]); });
        }
    }

    std::vector<std::uint32_t> cluster_of(std::uint32_t start) {
        std::vector<std::uint32_t> cluster{start};
        seen_[start] = true;
        for (std::size_t next = 0; next < cluster.size(); ++next) {
            for (const Link& link : links_[cluster[next]]) {
                if (!seen_[link.other]) {
                    seen_[link.other] = true;
                    cluster.push_back(link.other);
                }
            }
        }
        return cluster;
    }

    /// Folds a cluster of linked names only if they vary in the same word, and there is just one way to give
    /// each a partner: thin, full, wide and narrow make two pairs, but thin, full and wide make none.
    void match(std::vector<std::uint32_t> waiting) {
        const std::size_t word = links_[waiting.front()].front().word;
        for (const std::uint32_t name : waiting) {
            const bool respelled = with_word(name, words_[name].size(), "").size() > 1;
            if (respelled || std::any_of(links_[name].begin(), links_[name].end(),
                                         [&](const Link& link) { return link.word != word; })) {
                return;
            }
        }
        const auto is_open = [&](const Link& link) {
            return std::find(waiting.begin(), waiting.end(), link.other) != waiting.end();
        };
        std::vector<NamePair> found;
        while (!waiting.empty()) {
            const auto forced = std::find_if(waiting.begin(), waiting.end(), [&](std::uint32_t name) {
                return std::count_if(links_[name].begin(), links_[name].end(), is_open) == 1;
            });
            if (forced == waiting.end()) {
                return;
            }
            const std::uint32_t name = *forced;
            const Link link = *std::find_if(links_[name].begin(), links_[name].end(), is_open);
            found.push_back(link.other_is_positive ? make_pair(name, link.other, word)
                                                   : make_pair(link.other, name, word));
            std::erase(waiting, name);
            std::erase(waiting, link.other);
        }
        pairs_.insert(pairs_.end(), found.begin(), found.end());
    }

    [[nodiscard]] NamePair make_pair(std::uint32_t negative, std::uint32_t positive, std::size_t word) const {
        NamePair pair{.negative = negative, .positive = positive};
        const std::string& name = names_[positive];
        if (word == words_[positive].size()) {
            name_negated_pair(pair, name);
            return pair;
        }
        const Word& low = words_[negative][word];
        const Word& high = words_[positive][word];
        pair.negative_word = names_[negative].substr(low.begin, low.end - low.begin);
        pair.positive_word = name.substr(high.begin, high.end - high.begin);
        pair.stem = without_word(name, high, word == 0);
        pair.long_name = cat(name.substr(0, high.begin), pair.negative_word, '-', name.substr(high.begin));
        return pair;
    }

    void choose_names() {
        NameMap<int> uses;
        for (const std::string& name : names_) {
            ++uses[name];
        }
        for (const NamePair& pair : pairs_) {
            ++uses[pair.long_name];
        }
        std::erase_if(pairs_, [&](const NamePair& pair) { return uses[pair.long_name] > 1; });
        for (const NamePair& pair : pairs_) {
            ++uses[pair.stem];
        }
        for (NamePair& pair : pairs_) {
            pair.name = pair.stem.empty() || uses[pair.stem] > 1 ? pair.long_name : pair.stem;
        }
    }

    std::span<const std::string> names_;
    Vocabulary vocabulary_;
    std::vector<std::vector<Word>> words_;
    NameMap<std::vector<std::uint32_t>> by_key_;
    std::vector<std::vector<Link>> links_;
    std::vector<bool> seen_;
    std::vector<NamePair> pairs_;
};

}  // namespace

std::vector<NamePair> find_pairs(std::span<const std::string> names,
                                 std::span<const OppositeWords> extra_opposites) {
    return PairFinder(names, extra_opposites).find();
}

}  // namespace likeness::detail
