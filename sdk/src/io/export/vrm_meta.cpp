#include "io/export/vrm_parts.hpp"

#include <set>

namespace likeness::detail::finishing {
namespace {

struct MetaKey {
    std::string_view name;
    std::string_view values;  // "text", "list" or "flag", or else the choices with spaces between.
    std::string_view usual_name = {};
};

constexpr auto meta_keys = std::to_array<MetaKey>({
    {"name", "text", "title"},
    {"version", "text"},
    {"authors", "list", "author"},
    {"copyrightInformation", "text", "copyright"},
    {"contactInformation", "text", "contact"},
    {"references", "list", "reference"},
    {"thirdPartyLicenses", "text"},
    {"licenseUrl", "https://vrm.dev/licenses/1.0/"},
    {"avatarPermission", "onlyAuthor onlySeparatelyLicensedPerson everyone"},
    {"allowExcessivelyViolentUsage", "flag"},
    {"allowExcessivelySexualUsage", "flag"},
    {"commercialUsage", "personalNonProfit personalProfit corporation"},
    {"allowPoliticalOrReligiousUsage", "flag"},
    {"allowAntisocialOrHateUsage", "flag"},
    {"creditNotation", "required unnecessary"},
    {"allowRedistribution", "flag"},
    {"modification", "prohibited allowModification allowModificationRedistribution"},
    {"otherLicenseUrl", "text"},
});

/// Where VRM 0.x says less than 1.0 can, the stricter reading is taken.
Json from_version_0(const Json& old) {
    Json meta = Json::object();
    const auto copy = [&](const char* from, const char* to, bool as_list = false) {
        if (const std::string text = text_at(old, from); !text.empty()) {
            meta[to] = as_list ? Json::array({text}) : Json(text);
        }
    };
    copy("title", "name");
    copy("version", "version");
    copy("author", "authors", true);
    copy("contactInformation", "contactInformation");
    copy("reference", "references", true);
    const std::string users = text_at(old, "allowedUserName");
    meta["avatarPermission"] = users == "Everyone"                   ? "everyone"
                               : users == "ExplicitlyLicensedPerson" ? "onlySeparatelyLicensedPerson"
                                                                     : "onlyAuthor";
    meta["allowExcessivelyViolentUsage"] = text_at(old, "violentUssageName") == "Allow";
    meta["allowExcessivelySexualUsage"] = text_at(old, "sexualUssageName") == "Allow";

    const std::string licence = text_at(old, "licenseName");
    const bool commons = licence == "CC0" || licence.starts_with("CC_BY");
    const std::string permissions = text_at(old, "otherPermissionUrl");
    std::string address = text_at(old, "otherLicenseUrl");
    // VRoid Hub states its terms in the query of these addresses.
    const std::string both = permissions + '&' + address;
    const std::vector<std::string_view> terms = split(both, "?&");
    const auto states = [&](std::string_view term) { return std::ranges::count(terms, term) > 0; };
    const bool for_profit =
        text_at(old, "commercialUssageName") == "Allow" && licence.find("_NC") == std::string::npos;
    meta["commercialUsage"] = !for_profit                                           ? "personalNonProfit"
                              : commons || states("corporate_commercial_use=allow") ? "corporation"
                                                                                    : "personalProfit";
    meta["creditNotation"] = licence == "CC0" || states("credit=unnecessary") ? "unnecessary" : "required";
    const bool shared = commons || states("redistribution=allow");
    const bool modified = commons || states("modification=allow");
    meta["allowRedistribution"] = shared;
    meta["modification"] = !modified                             ? "prohibited"
                           : shared && !licence.ends_with("_ND") ? "allowModificationRedistribution"
                                                                 : "allowModification";
    if (commons) {
        std::string path = lowercase(licence.substr(3));
        std::ranges::replace(path, '_', '-');
        address = cat("https://creativecommons.org/",
                      licence == "CC0" ? "publicdomain/zero/1.0/" : cat("licenses/", path, "/4.0/"));
    }
    if (!address.empty() || !permissions.empty()) {
        meta["otherLicenseUrl"] = address.empty() ? permissions : address;
    }
    if (!address.empty() && !permissions.empty() && permissions != address) {
        meta["thirdPartyLicenses"] = permissions;
    }
    return meta;
}

const MetaKey& find_key(const std::string& typed) {
    const std::string lower = lowercase(trim(typed));
    std::vector<std::string> names;
    for (const MetaKey& key : meta_keys) {
        if (lower == lowercase(key.name) || (!lower.empty() && lower == key.usual_name)) {
            return key;
        }
        names.emplace_back(key.name);
    }
    Error error = unknown_name("meta key", typed, names).value();
    if (nearest_names(typed, names).empty()) {
        error.message += "; it takes VRM's, such as name, authors, otherLicenseUrl and commercialUsage";
    }
    throw Refusal(std::move(error));
}

Json read_value(const MetaKey& key, const std::string& text) {
    if (key.values == "text" || key.values == "list") {
        for (std::string_view rest = text; !rest.empty(); rest.remove_prefix(utf8_length(rest))) {
            if (utf8_length(rest) == 0) {
                refuse(ErrorCode::invalid_argument, "meta ", quote(key.name), " is not UTF-8");
            }
        }
        if (trim(text).empty()) {
            refuse(ErrorCode::invalid_argument, "meta ", quote(key.name), " is empty");
        }
        return text;
    }
    std::vector<std::string> choices;
    for (const std::string_view choice : split(key.values == "flag" ? "true false" : key.values, " ")) {
        if (lowercase(choice) == lowercase(trim(text))) {
            return key.values == "flag" ? Json(choice == "true") : Json(choice);
        }
        choices.emplace_back(choice);
    }
    refuse(ErrorCode::invalid_argument, "meta ", quote(key.name), " is ", quote_list(choices, " or "), ", not ",
           quote(text), key.name == "licenseUrl" ? "; give your own licence as otherLicenseUrl" : "");
}

}  // namespace

Json stated_meta(const Json& source_json, std::span<const MetaValue> values) {
    Json meta = Json::object();
    if (const Json& old = member(source_json, "extensions/VRM/meta"); old.is_object()) {
        meta = from_version_0(old);
    }
    // An earlier export to GLB has them among its extras.
    for (const char* path : {"asset/extras/meta", "extensions/VRMC_vrm/meta"}) {
        for (const MetaKey& key : meta_keys) {
            if (const Json& value = member(member(source_json, path), key.name); !value.is_null()) {
                meta[std::string(key.name)] = value;
            }
        }
    }
    std::set<std::string> begun;
    for (const MetaValue& value : values) {
        const MetaKey& key = find_key(value.key);
        const std::string name(key.name);
        if (key.values != "list") {
            meta[name] = read_value(key, value.value);
            continue;
        }
        if (begun.insert(name).second) {
            meta[name] = Json::array();
        }
        meta[name].push_back(read_value(key, value.value));
    }
    return meta;
}

Json complete_meta(Json meta, const std::string& name) {
    if (text_at(meta, "name").empty()) {
        meta["name"] = name.empty() ? "Character" : printable(name);
    }
    if (const Json& authors = member(meta, "authors"); !authors.is_array() || authors.empty()) {
        meta["authors"] = Json::array({"Unknown"});
    }
    if (!meta.contains("licenseUrl")) {
        meta["licenseUrl"] = find_key("licenseUrl").values;
    }
    return meta;
}

}  // namespace likeness::detail::finishing
