#include <likeness/gl/gpu_blender.hpp>

#include "core/blend/morph_mesh_data.hpp"
#include "core/support/access.hpp"
#include "core/support/errors.hpp"
#include "gl/functions.hpp"
#include "gl/vertex_deltas.hpp"

namespace likeness {
using namespace detail;

namespace {

constexpr GLuint group_size = 256;

constexpr const char* blend_shader = R"glsl(#version 430
layout(local_size_x = 256) in;
struct Delta { vec3 delta; uint key; };
layout(std430, binding = 0) readonly buffer Base { vec4 base[]; };
layout(std430, binding = 1) readonly buffer First { uint first[]; };
layout(std430, binding = 2) readonly buffer Deltas { Delta deltas[]; };
layout(std430, binding = 3) readonly buffer Weights { float weights[]; };
layout(std430, binding = 4) buffer Vertices { float vertices[]; };
layout(location = 0) uniform uvec4 job;     // Vertex count, offset and stride in floats, and whether to normalise.
layout(location = 1) uniform int fields[5]; // In floats, or -1: position, normal, tangent, colour, UV.
layout(location = 6) uniform bool normals_from_faces;  // A second dispatch, once the positions are there.

vec3 position, normal, tangent, color, uv_alpha;

void add(uint i, uint end) {
    if (i >= end) return;
    uint key = deltas[i].key;
    vec3 term = deltas[i].delta * weights[key & 0xFFFFu];
    if (key >> 16 == 0u) position += term;
    else if (key >> 16 == 1u) normal += term;
    else if (key >> 16 == 2u) tangent += term;
    else if (key >> 16 == 3u) color += term;
    else uv_alpha += term;
}

vec3 direction(vec3 rest, vec3 change) {
    vec3 sum = rest + change;
    if (job.w == 0u) return sum;
    return dot(sum, sum) < 1e-8 ? rest : sum / length(sum);
}

void store(uint vertex, int field, vec4 value, int count) {
    if (field < 0) return;
    uint at = job.y + vertex * job.z + uint(field);
    vertices[at] = value.x;
    vertices[at + 1u] = value.y;
    if (count > 2) vertices[at + 2u] = value.z;
    if (count > 3) vertices[at + 3u] = value.w;
}

vec3 place_of(uint vertex) {
    uint at = job.y + vertex * job.z + uint(fields[0]);
    return vec3(vertices[at], vertices[at + 1u], vertices[at + 2u]);
}

vec3 unit_or(vec3 v, vec3 fallback, float shortest) { return length(v) > shortest ? v / length(v) : fallback; }

vec3 normal_from_faces(uint vertex) {
    vec3 sum = vec3(0);
    uint range = job.x + 1u + 2u * vertex;
    for (uint i = first[range]; i < first[range + 1u]; i += 3u) {
        vec3 corner = place_of(first[i]);
        vec3 next = unit_or(place_of(first[i + 1u]) - corner, vec3(0), 1e-15);
        vec3 back = unit_or(place_of(first[i + 2u]) - corner, vec3(0), 1e-15);
        sum += unit_or(cross(next, back), vec3(0), 1e-6) * acos(clamp(dot(next, back), -1.0, 1.0));
    }
    return unit_or(sum, unit_or(base[5u * vertex + 1u].xyz, vec3(0, 0, 1), 0.0), 1e-4);
}

void main() {
    uint vertex = gl_GlobalInvocationID.x;
    if (vertex >= job.x) return;
    if (normals_from_faces) {
        store(vertex, fields[1], vec4(normal_from_faces(vertex), 0), 3);
        return;
    }
    position = normal = tangent = color = uv_alpha = vec3(0);
    // Six a turn, because llvmpipe ends a loop after 65,535 turns and a vertex may have five times as many deltas.
    uint end = first[vertex + 1u];
    for (uint i = first[vertex]; i < end; i += 6u) {
        add(i, end); add(i + 1u, end); add(i + 2u, end); add(i + 3u, end); add(i + 4u, end); add(i + 5u, end);
    }
    uint rest = 5u * vertex;
    uv_alpha += base[rest + 4u].xyz;
    store(vertex, fields[0], vec4(base[rest].xyz + position, 0), 3);
    store(vertex, fields[1], vec4(direction(base[rest + 1u].xyz, normal), 0), 3);
    store(vertex, fields[2], vec4(direction(base[rest + 2u].xyz, tangent), base[rest + 2u].w), 4);
    store(vertex, fields[3], vec4(base[rest + 3u].xyz + color, uv_alpha.z), 4);
    store(vertex, fields[4], vec4(uv_alpha, 0), 2);
}
)glsl";

}  // namespace

struct detail::GpuProgram {
    GpuProgram() = default;
    GpuProgram(const GpuProgram&) = delete;
    GpuProgram& operator=(const GpuProgram&) = delete;
    ~GpuProgram() {
        if (program != 0) {
            gl.DeleteProgram(program);
        }
    }

    GlFunctions gl;
    GLuint program = 0;
    GLint64 largest_buffer = 0;
};

struct detail::GpuDeltas {
    GpuDeltas(std::shared_ptr<const GpuProgram> program, MorphMesh source)
        : owner(std::move(program)), mesh(std::move(source)) {
        owner->gl.GenBuffers(static_cast<GLsizei>(buffers.size()), buffers.data());
    }
    GpuDeltas(const GpuDeltas&) = delete;
    GpuDeltas& operator=(const GpuDeltas&) = delete;
    ~GpuDeltas() { owner->gl.DeleteBuffers(static_cast<GLsizei>(buffers.size()), buffers.data()); }

    std::shared_ptr<const GpuProgram> owner;
    MorphMesh mesh;
    std::array<GLuint, 4> buffers{};  // By binding.
};

GpuBlender::GpuBlender(std::shared_ptr<const GpuProgram> program) : program_(std::move(program)) {}

Result<GpuBlender> GpuBlender::create(Loader loader) {
    const Result<GlFunctions> functions = GlFunctions::load(loader);
    if (!functions) {
        return tl::unexpected(functions.error());
    }
    auto made = std::make_shared<GpuProgram>();
    made->gl = *functions;
    const GlFunctions& gl = made->gl;
    gl.GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &made->largest_buffer);
    made->program = gl.CreateShaderProgramv(GL_COMPUTE_SHADER, 1, &blend_shader);
    GLint linked = GL_FALSE;
    gl.GetProgramiv(made->program, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        std::array<char, 512> log{};
        gl.GetProgramInfoLog(made->program, static_cast<GLsizei>(log.size()), nullptr, log.data());
        return fail(ErrorCode::unsupported, "the driver refused the blend shader: ", printable(log.data()));
    }
    return GpuBlender(std::move(made));
}

Result<GpuMesh> GpuBlender::upload(const MorphMesh& mesh) const {
    const GlFunctions& gl = program_->gl;
    VertexDeltas grouped = group_by_vertex(mesh.source());
    append_corners(Access::data(mesh).surface(), mesh.geometry().positions.size(), grouped.first);
    const std::array contents{std::as_bytes(std::span(grouped.base)), std::as_bytes(std::span(grouped.first)),
                              std::as_bytes(std::span(grouped.deltas)),
                              std::as_bytes(std::span(Access::data(mesh).zero_weights))};
    auto deltas = std::make_shared<GpuDeltas>(program_, mesh);
    for (std::size_t i = 0; i < contents.size(); ++i) {
        // An empty buffer cannot be bound.
        const auto size = static_cast<GLint64>(std::max(contents[i].size(), sizeof(GpuDelta)));
        GLint64 allocated = 0;
        gl.BindBuffer(GL_SHADER_STORAGE_BUFFER, deltas->buffers[i]);
        if (size <= program_->largest_buffer) {
            gl.BufferData(GL_SHADER_STORAGE_BUFFER, static_cast<GLsizeiptr>(size), nullptr,
                          i + 1 == contents.size() ? GL_DYNAMIC_DRAW : GL_STATIC_DRAW);
            gl.GetBufferParameteri64v(GL_SHADER_STORAGE_BUFFER, GL_BUFFER_SIZE, &allocated);
        }
        if (allocated != size) {
            return fail(ErrorCode::limit_exceeded, "mesh ", quote(mesh.source().name), " needs a GPU buffer of ",
                        size, " bytes, and this driver gives at most ", program_->largest_buffer);
        }
        gl.BufferSubData(GL_SHADER_STORAGE_BUFFER, 0, static_cast<GLsizeiptr>(contents[i].size()),
                         contents[i].data());
    }
    GpuMesh uploaded;
    uploaded.deltas_ = std::move(deltas);
    return uploaded;
}

Result<void> GpuBlender::blend(const GpuMesh& mesh, std::span<const float> weights, std::uint32_t buffer,
                               const VertexLayout& layout, NormalMode normals, std::size_t offset) const {
    const GlFunctions& gl = program_->gl;
    if (!mesh.deltas_ || gl.IsBuffer(buffer) == GL_FALSE) {
        return invalid("the GPU pass needs an uploaded mesh and a buffer object");
    }
    const MorphMeshData& data = Access::data(mesh.deltas_->mesh);
    LIKENESS_TRY(check_layout(data.source, layout, normals));
    LIKENESS_TRY(check_weights(data, weights));

    std::size_t misalignment = (offset | layout.stride) % 4;
    const auto in_floats = [&](std::uint32_t field) {
        misalignment += field == no_index ? 0 : field % 4;
        return field == no_index ? -1 : static_cast<GLint>(field / 4);
    };
    const std::array fields{in_floats(layout.position), in_floats(layout.normal), in_floats(layout.tangent),
                            in_floats(layout.color), in_floats(layout.uv)};
    if (misalignment != 0) {
        return invalid("the GPU pass needs a stride and offsets in multiples of 4 bytes");
    }
    GLint64 size = 0;
    gl.BindBuffer(GL_SHADER_STORAGE_BUFFER, buffer);
    gl.GetBufferParameteri64v(GL_SHADER_STORAGE_BUFFER, GL_BUFFER_SIZE, &size);
    const auto reachable = static_cast<std::size_t>(std::min(size, program_->largest_buffer));
    LIKENESS_TRY(check_buffer(data.source, layout, reachable - std::min(reachable, offset)));

    const auto& buffers = mesh.deltas_->buffers;
    for (GLuint binding = 0; binding < buffers.size(); ++binding) {
        gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, buffers[binding]);
    }
    gl.BufferSubData(GL_SHADER_STORAGE_BUFFER, 0, static_cast<GLsizeiptr>(weights.size_bytes()), weights.data());
    gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, static_cast<GLuint>(buffers.size()), buffer);
    GLint hosts_program = 0;
    gl.GetIntegerv(GL_CURRENT_PROGRAM, &hosts_program);
    gl.UseProgram(program_->program);
    const auto count = static_cast<GLuint>(data.source.positions.size());
    gl.Uniform4ui(0, count, static_cast<GLuint>(offset / 4), layout.stride / 4,
                  normals == NormalMode::unnormalized ? 0 : 1);
    gl.Uniform1iv(1, static_cast<GLsizei>(fields.size()), fields.data());
    for (GLint pass = 0; pass < (recomputes_normals(data.source, layout, normals) ? 2 : 1); ++pass) {
        gl.Uniform1i(6, pass);
        gl.DispatchCompute((count + group_size - 1) / group_size, 1, 1);
        gl.MemoryBarrier(GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT |
                         GL_BUFFER_UPDATE_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT);
    }
    gl.UseProgram(static_cast<GLuint>(hosts_program));
    return {};
}

}  // namespace likeness
