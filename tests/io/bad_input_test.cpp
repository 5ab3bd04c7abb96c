#include "io/gltf_files.hpp"

#include <cmath>

namespace likeness::test {
namespace {

TEST(BadInput, OtherKindsOfFileAreNamed) {
    const TemporaryFolder folder;
    for (const auto& [content, message] : std::vector<std::pair<std::string, std::string>>{
             {"", "empty"},
             {"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
             {"Kaydara FBX Binary  ", "an FBX file; export it as glTF"},
             {std::string("\0\5\26\7\0\2\0\0Mac OS X", 16), "macOS side file"},
             {"<!DOCTYPE html>", "web page"},
             {R"({"format": "likeness-preset"})", "not a model"},
             {R"({"asset": {"version": "1.0"}})", "glTF 2.0"},
             {R"({"asset": )" + std::string(200, '['), "limit of 128"}}) {
        EXPECT_THAT(why(load_model(folder.write("a.glb", content))),
                    ::testing::AllOf(HasSubstr("a.glb: "), HasSubstr(message)));
    }
    EXPECT_THAT(why(load_model(folder / "gone.glb")), HasSubstr("No such file"));
    EXPECT_THAT(why(load_model(folder / "")), HasSubstr("folder"));
    std::filesystem::resize_file(folder / "a.glb", (std::size_t{1} << 30U) + 1);
    EXPECT_EQ(load_model(folder / "a.glb").error().code, ErrorCode::limit_exceeded);
}

TEST(BadInput, ACutOrChangedFileIsRefused) {
    const Model model = ok(puppet().load()).model;
    for (const auto& file : {ok(write_glb(model)), ok(pack_model(model))}) {
        for (std::size_t size = 0; size < file.size(); size += 53) {
            EXPECT_FALSE(parse_model({file.data(), file.data() + size})) << size;
        }
    }
    const auto packed = ok(pack_model(model));
    for (std::size_t at = 0; at < packed.size(); at += 11) {
        auto damaged = packed;
        damaged[at] ^= std::byte{4};
        EXPECT_FALSE(parse_model(damaged)) << at;
    }
}

TEST(BadInput, APackedFileSaysWhatIsWrongWithIt) {
    const TemporaryFolder folder;
    const std::string whole = read_text(fixture("version1/puppet.likeness"));
    const auto why_not = [&](std::string_view text) { return why(load_model(folder.write("a.likeness", text))); };
    const auto changed_at = [&](std::size_t at) {
        return std::string(whole).replace(at, 1, 1, static_cast<char>(whole[at] ^ 64));
    };
    EXPECT_THAT(why_not(whole.substr(0, 20)), HasSubstr("a.likeness: this packed model is cut short"));
    EXPECT_THAT(why_not(whole.substr(0, whole.size() - 1)), HasSubstr("is cut short"));
    EXPECT_THAT(why_not(whole + ' '), HasSubstr("is damaged"));
    EXPECT_THAT(why_not(changed_at(8)), HasSubstr("of version 65"));
    EXPECT_THAT(why_not(changed_at(31)), HasSubstr("this packed model is damaged")) << "the count of nodes";
    EXPECT_THAT(why_not(changed_at(whole.size() / 2)), HasSubstr("this packed model is damaged"));
}

TEST(BadInput, FaultsAreNamedByTheirPlace) {
    for (const auto& [pointer, value, message] : std::vector<std::tuple<std::string, Json, std::string>>{
             {"/nodes/0/mesh", 9, "nodes[0].mesh: 9 is out of range"},
             {"/nodes/3/children", {2}, "cycle"},
             {"/nodes/3/translation", {1, 2}, "expected 3 finite numbers"},
             {"/accessors/0/count", 600, "accessors[0]: it needs 7200 bytes"},
             {"/accessors/0/count", -1, "whole number"},
             {"/accessors/1/count", 5, "NORMAL: accessors[1] has 5 elements"},
             {"/accessors/5/sparse/indices/bufferView", 999, "out of range"},
             {"/bufferViews/0/byteOffset", 99999, "cut short"},
             {"/buffers/0/uri", "data:;base64,???", "base64"},
             {"/buffers/0/uri", "https://example.invalid/a.bin", "cannot fetch"},
             {"/meshes/0/primitives/0/mode", 7, "mode 7"},
             {"/skins/0/joints", {2}, "joint 1"},
             {"/animations/0/samplers/0/interpolation", "CUBICSPLINE", "need 36 values, but there are 12"},
             {"/extensionsRequired", {"ACME_magic"}, "requires the extension \"ACME_magic\""},
             {"/extensionsRequired", {"KHR_meshopt_compression"}, "gltfpack -c"},
             {"/extras/likeness/driven/0/target", "wrinkle",
              "controls: driven[0].target: no target named \"wrinkle\""}}) {
        HandMadeGltf gltf = puppet();
        gltf.json[Json::json_pointer(pointer)] = value;
        EXPECT_THAT(why(gltf.load()), ::testing::AllOf(::testing::StartsWith("test.gltf: "), HasSubstr(message)));
    }
}

TEST(BadInput, BadDataIsRefused) {
    HandMadeGltf gltf;
    gltf.add_target(NAN);
    EXPECT_THAT(why(gltf.load()), HasSubstr("not finite"));
    gltf = HandMadeGltf();
    gltf.primitive()["indices"] = gltf.accessor({{"bufferView", gltf.view<std::uint8_t>({0, 1, 3})},
                                                 {"componentType", 5121},
                                                 {"count", 3},
                                                 {"type", "SCALAR"}});
    EXPECT_THAT(why(gltf.load()), HasSubstr("the index 3 is out of range"));
    gltf = HandMadeGltf();
    gltf.primitive()["extensions"]["KHR_draco_mesh_compression"] = {{"bufferView", 0},
                                                                    {"attributes", {{"POSITION", 0}}}};
    EXPECT_THAT(why(gltf.load()), HasSubstr("Draco data is damaged"));
}

TEST(BadInput, WhatWouldUnpackPastALimitIsRefusedUnread) {
    const auto code_after = [](const std::function<void(HandMadeGltf&)>& change) {
        HandMadeGltf gltf;
        change(gltf);
        const auto loaded = gltf.load();
        return loaded ? ErrorCode::io : loaded.error().code;
    };
    EXPECT_EQ(code_after([](HandMadeGltf& gltf) {
                  gltf.json["accessors"][0] = {{"componentType", 5126}, {"count", 2'000'000'000}, {"type", "VEC3"}};
              }),
              ErrorCode::limit_exceeded);
    EXPECT_EQ(code_after([](HandMadeGltf& gltf) {
                  gltf.primitive()["indices"] =
                      gltf.accessor({{"componentType", 5125}, {"count", 2'000'000'000}, {"type", "SCALAR"}});
              }),
              ErrorCode::limit_exceeded);
    EXPECT_EQ(code_after([](HandMadeGltf& gltf) { gltf.primitive()["targets"] = Json(65'537, Json::object()); }),
              ErrorCode::limit_exceeded);
    EXPECT_EQ(code_after([](HandMadeGltf& gltf) {
                  const std::vector<std::uint8_t> header{0x89, 'P', 'N', 'G', 13, 10, 26, 10, 0, 0, 0, 13,
                                                         'I',  'H', 'D', 'R', 0,  1,  0,  0,  0, 1, 0, 0};
                  gltf.json["images"][0]["bufferView"] = gltf.view(header);
              }),
              ErrorCode::limit_exceeded);
}

TEST(BadInput, AModelReadsNothingOutsideItsFolderUnlessAllowed) {
    const TemporaryFolder folder;
    const auto secret = folder.write("secret.bin", std::string(36, '\0'));
    folder.write("model/a b+é.bin", std::string(36, '\0'));
    std::vector<std::string> outside{"../secret.bin", "%2e%2e/secret.bin", "..\\secret.bin",
                                     detail::to_utf8(secret)};
    if (try_to_link(secret, folder / "model/link.bin")) {
        outside.emplace_back("link.bin");
    }
    const auto opening = [&](const std::string& uri, bool allow) {
        HandMadeGltf gltf;
        gltf.json["buffers"][0]["uri"] = uri;
        return load_model(folder.write("model/m.gltf", gltf.json.dump()), {.allow_outside_files = allow});
    };
    EXPECT_TRUE(opening("a%20b+é.bin", false));
    EXPECT_THAT(why(opening(R"(\\server.invalid\share\a.bin)", false)), HasSubstr("cannot fetch"));
    for (const std::string& uri : outside) {
        EXPECT_THAT(why(opening(uri, false)), HasSubstr("outside the model's folder")) << uri;
        EXPECT_TRUE(opening(uri, true)) << uri;
    }
}

}  // namespace
}  // namespace likeness::test
