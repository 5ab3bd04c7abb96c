#include <likeness/core/limits.hpp>
#include <likeness/io/makehuman.hpp>

#include "core/support/quoting.hpp"
#include "io/image_probe.hpp"
#include "io/makehuman/piece.hpp"
#include "io/makehuman/sliders.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace likeness {
using namespace detail;
using namespace detail::makehuman;
namespace fs = std::filesystem;

namespace {

std::vector<Color> palette_for(std::string_view kind) {
    std::string_view colors = "3d5a80 6b705c 8c3b42 33343c b08968 d8d2c4 4f6142 7a6c9e";
    if (kind == "skin") {
        colors = "d1a184 f0cdb4 e3b391 c68d66 ad744d 8d5a3a 6d432c 4e3022";
    } else if (kind == "hair" || kind == "eyebrows" || kind == "eyelashes") {
        colors = "3b2a20 1c1817 5a3a24 8a5a32 b8955f 8f4424 8e8b88";
    }
    std::vector<Color> palette;
    for (const std::string_view color : split(colors, " ")) {
        palette.push_back(require(parse_color(color)));
    }
    return palette;
}

fs::path find_data(const fs::path& folder) {
    for (const char* below : {"", "data", "makehuman/data"}) {
        if (is_plain_file(folder / below / "3dobjs" / "base.obj")) {
            return folder / below;
        }
    }
    refuse(ErrorCode::io, shown(folder), ": it has no 3dobjs/base.obj; name MakeHuman's data folder");
}

class Importer {
public:
    Importer(const fs::path& folder, const MakeHumanOptions& options)
        : options_(options),
          data_(find_data(folder)),
          base_(parse_file(data_ / "3dobjs" / "base.obj", parse_obj)),
          rig_(data_ / "rigs" / "default.mhskel", base_),
          default_shape_(base_.positions) {}

    MakeHumanImport import() {
        Sliders sliders = read_sliders(data_);
        model_.controls = std::move(sliders.controls);
        gather_pieces();
        for (std::size_t i = 0; i < sliders.targets.size(); ++i) {
            report(0.9F * static_cast<float>(i) / static_cast<float>(sliders.targets.size()), "Reading targets");
            add_target(sliders.targets[i]);
        }
        report(0.9F, "Building the model");
        stand_on_floor();
        rig_.add_to(model_, default_shape_);
        add_measurements();
        add_parts();
        for (Piece& piece : pieces_) {
            add_node(piece);
        }
        MakeHumanImport result{require(Model::create(std::move(model_))), std::move(warnings_)};
        report(1, "Building the model");
        return result;
    }

private:
    void report(float done, std::string_view step) const {
        if (options_.progress) {
            options_.progress(done, step);
        }
    }

    void gather_pieces() {
        pieces_.emplace_back("Body", base_, "body", rig_).kind = "skin";
        pieces_.emplace_back(data_ / "eyes" / "high-poly" / "high-poly.mhclo", base_, rig_).name = "Eyes";
        Bounds body;
        for (const glm::vec3& position : pieces_[0].mesh.positions) {
            body.include(position);
        }
        bool decent = false;
        for (const fs::path& path : options_.wear) {
            Piece piece(path, base_, rig_);
            if (std::any_of(pieces_.begin(), pieces_.end(),
                            [&](const Piece& other) { return other.name == piece.name; })) {
                refuse(ErrorCode::invalid_argument, shown(path), ": ", quote(piece.name), " is worn twice");
            }
            const glm::vec3 hips = glm::mix(body.min, body.max, 0.5F);
            decent |=
                piece.kind == "clothes" &&
                std::any_of(piece.mesh.positions.begin(), piece.mesh.positions.end(), [&](glm::vec3 position) {
                    return std::abs(position.y - hips.y) < 0.05F && std::abs(position.x) < 0.15F;
                });
            if (piece.kind == "eyes") {
                piece.name = "Eyes";
                pieces_[1] = std::move(piece);
            } else {
                pieces_.push_back(std::move(piece));
            }
        }
        if (!decent) {
            pieces_.emplace_back("bodysuit", base_, "helper-tights", rig_).kind = "clothes";
        }
    }

    void add_target(const TargetFiles& target) {
        std::vector<glm::vec3> deltas(base_.positions.size(), glm::vec3(0));
        for (const fs::path& path : target.paths) {
            for (const auto& [vertex, delta] :
                 parse_file(path, [&](std::string_view text) { return parse_target(text, deltas.size()); })) {
                deltas[vertex] += delta / static_cast<float>(target.paths.size());
            }
        }
        std::vector<glm::vec3> shape = base_.positions;
        for (std::size_t vertex = 0; vertex < shape.size(); ++vertex) {
            shape[vertex] += deltas[vertex];
            default_shape_[vertex] += deltas[vertex] * target.default_weight;
            deltas[vertex] *= metres_per_unit;
        }
        for (Piece& piece : pieces_) {
            piece.add_target(target.name, target.default_weight, shape, &piece == pieces_.data());
        }
        if (auto offsets = rig_.offsets(deltas); !offsets.empty() && !target.name.starts_with("expression-")) {
            model_.controls.joints.push_back({target.name, std::move(offsets)});
        }
    }

    /// Puts the default character's soles at y = 0, and its shape into metres.
    void stand_on_floor() {
        Bounds body;
        for (const glm::vec3& position : pieces_[0].proxy.fit(default_shape_)) {
            body.include(position * metres_per_unit);
        }
        const glm::vec3 lift(0, -body.min.y, 0);
        for (glm::vec3& position : default_shape_) {
            position = position * metres_per_unit + lift;
        }
        for (Piece& piece : pieces_) {
            for (glm::vec3& position : piece.mesh.positions) {
                position += lift;
            }
        }
    }

    void add_measurements() {
        auto& measurements = model_.controls.measurements;
        measurements.push_back({"height", MeasurementKind::height, "Body"});
        for (const auto& [name, target] : {std::pair("chest", "measure-bust-circ-incr"),
                                           {"waist", "measure-waist-circ-incr"},
                                           {"hips", "measure-hips-circ-incr"}}) {
            if (auto loop = girth_at(pieces_[0].mesh, target); loop.size() > 2) {
                measurements.push_back({name, MeasurementKind::girth, "Body", std::move(loop)});
            }
        }
    }

    /// Each garment is a part of its own; hair styles, and the like, are choices of one.
    void add_parts() {
        auto& parts = model_.controls.parts;
        for (const Piece& piece : std::span(pieces_).subspan(2)) {
            PartChoice choice{piece.name, {piece.name}};
            for (const Piece& under : pieces_) {
                const bool beneath =
                    under.kind == "skin" || (under.kind == "clothes" && under.proxy.z_depth < piece.proxy.z_depth);
                if (auto covered = under.covered_by(piece.proxy.deleted); beneath && !covered.empty()) {
                    choice.hides.push_back({under.name, std::move(covered)});
                }
            }
            const std::string name = piece.kind == "clothes" ? piece.name : piece.kind;
            auto slot =
                std::find_if(parts.begin(), parts.end(), [&](const PartSlot& other) { return other.name == name; });
            if (slot == parts.end()) {
                slot = parts.insert(
                    parts.end(),
                    {.name = name, .choices = {{.name = "none", .odds = piece.kind == "hair" ? 0.1F : 0}}});
            }
            slot->choices.insert(slot->choices.end() - 1, std::move(choice));
        }
    }

    /// Returns false if the piece is left with no texture.
    bool read_material(const Piece& piece, Material& material) {
        std::string texture;
        if (is_plain_file(piece.material_path)) {
            parse_file(piece.material_path, [&](std::string_view text) {
                for_each_record(text, [&](Fields fields) {
                    texture = fields[0] == "diffuseTexture" ? rest_of(fields, 1) : texture;
                    if (fields[0] == "transparent" && rest_of(fields, 1) == "True") {
                        material.alpha_mode = AlphaMode::mask;
                    }
                });
            });
        }
        auto bytes =
            read_file(piece.material_path.parent_path() / path_from_utf8(texture), limits::model_file_bytes);
        if (!bytes || !probe_image(*bytes)) {
            if (!texture.empty()) {
                warnings_.push_back(cat(quote(piece.name), ": its texture ", quote(texture),
                                        " cannot be read, so it gets a plain colour"));
            }
            material.alpha_mode = AlphaMode::opaque;
            return false;
        }
        material.base_color_texture.image = static_cast<std::uint32_t>(model_.images.size());
        model_.images.push_back({texture, std::move(*bytes)});
        return true;
    }

    void add_node(Piece& piece) {
        const bool skin = piece.kind == "skin";
        const bool eyes = piece.kind == "eyes";
        Material material{.name = skin || eyes ? piece.kind : piece.name,
                          .roughness = skin ? 0.55F : 0.85F,
                          .double_sided = !skin && !eyes,
                          .skin_shading = skin};
        material.roughness = eyes ? 0.2F : material.roughness;
        ColorSlot slot{.name = piece.kind == "clothes" ? piece.name : piece.kind, .materials = {material.name}};
        if (!read_material(piece, material) && !eyes) {
            slot.palette = palette_for(piece.kind);
            const std::size_t place = piece.kind == "clothes" ? garments_++ * 3 % slot.palette.size() : 0;
            material.base_color = glm::vec4(to_linear(slot.palette[place]), 1);
        }
        auto& colors = model_.controls.colors;
        const auto named = [&](std::string_view name) {
            return std::find_if(colors.begin(), colors.end(),
                                [&](const ColorSlot& other) { return other.name == name; });
        };
        if (piece.kind == "eyebrows" &&
            std::any_of(pieces_.begin(), pieces_.end(), [](const Piece& other) { return other.kind == "hair"; })) {
            slot.follows = "hair";
        }
        if (named(slot.name) == colors.end()) {
            colors.push_back(std::move(slot));
        } else {
            named(slot.name)->materials.push_back(material.name);
        }
        piece.mesh.name = piece.name;
        piece.mesh.primitives[0].material = static_cast<std::uint32_t>(model_.materials.size());
        model_.materials.push_back(std::move(material));
        model_.nodes.push_back(
            {.name = piece.name, .mesh = static_cast<std::uint32_t>(model_.meshes.size()), .skin = 0});
        model_.meshes.push_back(std::move(piece.mesh));
    }

    const MakeHumanOptions& options_;
    fs::path data_;
    Obj base_;
    Rig rig_;
    std::vector<glm::vec3> default_shape_;
    std::vector<Piece> pieces_;  // The body, the eyes, then what is worn.
    std::size_t garments_ = 0;
    ModelData model_;
    std::vector<std::string> warnings_;
};

}  // namespace

Result<MakeHumanImport> import_makehuman(const fs::path& folder, const MakeHumanOptions& options) {
    return guarded([&] { return Importer(folder, options).import(); });
}

}  // namespace likeness
