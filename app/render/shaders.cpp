#include "render/shaders.hpp"

namespace likeness::app {

const char* const mesh_vertex_shader = R"glsl(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 tangent;
layout(location = 3) in vec2 uv;
layout(location = 4) in vec2 second_uv;
layout(location = 5) in vec4 color;
layout(location = 6) in vec4 joints;
layout(location = 7) in vec4 joint_weights;
layout(location = 8) in float highlight;
uniform mat4 view_projection;
uniform mat4 transform;
uniform sampler2D joint_matrices;  // Four texels each, in rows.
out vec3 v_position;
out vec3 v_normal;
out vec4 v_tangent;
out vec4 v_uvs;
out vec4 v_color;
out float v_highlight;

mat4 joint(int i) {
    int first = 4 * int(joints[i]), width = textureSize(joint_matrices, 0).x;
    ivec2 at = ivec2(first % width, first / width);
    return joint_weights[i] * mat4(texelFetch(joint_matrices, at, 0), texelFetch(joint_matrices, at + ivec2(1, 0), 0),
                                   texelFetch(joint_matrices, at + ivec2(2, 0), 0), texelFetch(joint_matrices, at + ivec2(3, 0), 0));
}

void main() {
    mat4 m = transform;
#ifdef SKINNED
    if (joint_weights != vec4(0)) m = joint(0) + joint(1) + joint(2) + joint(3);
#endif
    mat3 cofactors = mat3(cross(m[1].xyz, m[2].xyz), cross(m[2].xyz, m[0].xyz), cross(m[0].xyz, m[1].xyz));
    float handedness = sign(dot(m[0].xyz, cofactors[0]));
    v_position = (m * vec4(position, 1)).xyz;
    v_normal = cofactors * normal * (handedness / length(cofactors[0]));
    v_tangent = vec4(mat3(m) * tangent.xyz / length(m[0].xyz), tangent.w * handedness);
    v_uvs = vec4(uv, second_uv);
    v_color = clamp(color, 0.0, 1.0);
    v_highlight = highlight;
    gl_PointSize = 3.0;
    gl_Position = view_projection * vec4(v_position, 1);
}
)glsl";

const char* const depth_fragment_shader = R"glsl(
in vec4 v_uvs;
in vec4 v_color;
uniform sampler2D base_map;
uniform mat3 base_map_uv;
uniform vec4 base_color;
uniform float alpha_cutoff;

void main() {
#ifdef CUTOUT
    float alpha = base_color.a * v_color.a;
#ifdef BASE_MAP
    alpha *= texture(base_map, (base_map_uv * vec3(base_map_uv[2][2] > 0.5 ? v_uvs.zw : v_uvs.xy, 1)).xy).a;
#endif
    if (alpha < alpha_cutoff) discard;
#endif
}
)glsl";

const char* const surface_fragment_shader = R"glsl(
in vec3 v_position;
in vec3 v_normal;
in vec4 v_tangent;
in vec4 v_uvs;
in vec4 v_color;
in float v_highlight;
uniform sampler2D base_map, rough_map, normal_map, occlusion_map, emissive_map;
uniform mat3 base_map_uv, rough_map_uv, normal_map_uv, occlusion_map_uv, emissive_map_uv;  // [2][2] is the UV set.
uniform vec4 base_color;
uniform vec4 factors;  // Metallic, roughness, normal scale and occlusion strength.
uniform vec3 emissive;
uniform float alpha_cutoff;
uniform float skin_shading;
uniform vec3 eye, key, fill, rim;
uniform vec3 key_color, fill_color, rim_color, from_below, from_above;
uniform sampler2DShadow shadow_map;
uniform mat4 to_shadow;
uniform vec3 shadow_blur;  // Its radius in the scene, in the map, and in the map's depth.
out vec4 result;

vec2 uv_for(mat3 map) { return (map * vec3(map[2][2] > 0.5 ? v_uvs.zw : v_uvs.xy, 1)).xy; }

vec3 bumped(vec3 n) {
    vec2 uv = uv_for(normal_map_uv);
    vec3 t = v_tangent.xyz - n * dot(n, v_tangent.xyz);
    vec3 b = cross(n, t) * v_tangent.w * (gl_FrontFacing ? 1.0 : -1.0);
    vec3 across = cross(dFdy(v_position), n), down = cross(n, dFdx(v_position));
    vec2 du = vec2(dFdx(uv.x), dFdy(uv.x)), dv = vec2(dFdx(uv.y), dFdy(uv.y));
    if (dot(t, t) < 1e-8) {
        t = across * du.x + down * du.y;
        b = -(across * dv.x + down * dv.y);
    }
    vec3 bump = (texture(normal_map, uv).xyz * 2.0 - 1.0) * vec3(factors.zz, 1);
    float scale = inversesqrt(max(max(dot(t, t), dot(b, b)), 1e-36));
    return normalize((t * bump.x + b * bump.y) * scale + n * bump.z);
}

float lit_share(vec3 n) {
    vec3 at = (to_shadow * vec4(v_position + n * shadow_blur.x * 0.8, 1)).xyz * 0.5 + 0.5;
    float sum = 0.0;
    for (int i = 0; i < 12; ++i) {
        float radius = sqrt((float(i) + 0.5) / 12.0);
        vec2 offset = vec2(cos(float(i) * 2.4), sin(float(i) * 2.4)) * radius * shadow_blur.y;
        sum += texture(shadow_map, vec3(at.xy + offset, at.z - (0.3 + 1.2 * radius) * shadow_blur.z));
    }
    return max(sum / 12.0, smoothstep(0.45, 0.5, max(abs(at.x - 0.5), abs(at.y - 0.5))));
}

// GGX with Hammon's visibility term, times pi, since the lights are given as irradiance.
vec3 gloss(vec3 n, vec3 v, vec3 l, float alpha, vec3 f0) {
    vec3 h = normalize(l + v);
    float nl = max(dot(n, l), 0.0), nv = max(dot(n, v), 1e-3), nh = dot(n, h);
    float spread = nh * nh * (alpha * alpha - 1.0) + 1.0;
    float edge = 1.0 - max(dot(v, h), 0.0);
    return (f0 + (1.0 - f0) * edge * edge * edge * edge * edge) *
           (alpha * alpha / (spread * spread) * 0.5 / mix(2.0 * nl * nv + 1e-4, nl + nv, alpha) * nl);
}

vec3 studio(vec3 direction) { return mix(from_below, from_above, direction.y * 0.5 + 0.5); }

vec3 shade(vec3 albedo) {
    vec3 v = normalize(eye - v_position);
#ifdef FLAT
    vec3 smooth_normal = normalize(cross(dFdx(v_position), dFdy(v_position)));
#else
    vec3 smooth_normal = normalize(gl_FrontFacing ? v_normal : -v_normal);
#endif
    vec3 n = smooth_normal;
#ifdef NORMAL_MAP
    n = bumped(n);
#endif
    vec2 metal_rough = factors.xy;
    float skin = skin_shading;
#ifdef ROUGH_MAP
    vec4 rough = texture(rough_map, uv_for(rough_map_uv));
    metal_rough *= rough.bg;
    skin *= smoothstep(0.8, 0.95, rough.a);
#endif
    metal_rough = clamp(metal_rough, vec2(0, 0.15), vec2(1));
    float open = 1.0;
#ifdef OCCLUSION_MAP
    open += factors.w * (texture(occlusion_map, uv_for(occlusion_map_uv)).r - 1.0);
#endif
    // Light spreads under skin, red furthest, so its shade turns warm and never grey.
    float lit = lit_share(smooth_normal);
    vec3 wrap = mix(vec3(0.25), vec3(0.5, 0.3, 0.25), skin);
    vec3 shadow = mix(vec3(0.14), vec3(0.24, 0.12, 0.1), skin);
    shadow = mix(shadow, vec3(1), mix(vec3(lit), vec3(lit * (1.35 - 0.35 * lit), lit, lit), skin));
    vec3 light = key_color * clamp((dot(n, key) + wrap) / (1.0 + wrap), 0.0, 1.0) * shadow +
                 (fill_color * clamp((dot(n, fill) + 0.4) / 1.4, 0.0, 1.0) + studio(n)) * open;

    float alpha = metal_rough.y * metal_rough.y;
    float facing = 1.0 - max(dot(n, v), 0.0);
    // Vertex colours often hold occlusion, and a dark crease must not shine.
    float sheen = open * min(1.0, 1.4 * max(v_color.r, max(v_color.g, v_color.b)) + metal_rough.x);
    // Dark surfaces reflect less than glTF's 4%, or black hair would look grey.
    vec3 f0 = mix(min(0.016 + 0.22 * albedo, 0.04), albedo, metal_rough.x);
    vec3 shine = key_color * gloss(n, v, key, alpha, f0) * lit + fill_color * gloss(n, v, fill, max(alpha, 0.2), f0) +
                 f0 * studio(reflect(-v, n)) * (0.15 + 1.9 * metal_rough.x);
    shine += mix(albedo, vec3(1, 0.95, 0.9), 0.07) * rim_color * smoothstep(-0.1, 0.8, dot(n, rim)) * facing * sheen;
    vec3 color = albedo * (1.0 - metal_rough.x) * light + shine * sheen;
#ifdef EMISSIVE_MAP
    color += emissive * texture(emissive_map, uv_for(emissive_map_uv)).rgb;
#else
    color += emissive;
#endif
    return mix(color, 1.0 - 0.3 * exp((0.7 - color) / 0.3), step(0.7, color));
}

void main() {
    vec4 albedo = base_color;
#ifndef PLAIN
    albedo *= v_color;
#endif
#ifdef BASE_MAP
    albedo *= texture(base_map, uv_for(base_map_uv));
#endif
#ifdef UNLIT
    vec3 color = albedo.rgb;
#else
    vec3 color = shade(albedo.rgb);
#endif
#if defined(SOFT_EDGES)
    // Alpha becomes the share of the pixel's samples that are covered, which smooths the edge of each strand.
    albedo.a = (albedo.a - alpha_cutoff) / clamp(1.5 * fwidth(albedo.a), 1e-3, 1.6 * min(alpha_cutoff, 1.0 - alpha_cutoff) + 1e-3) + 0.5;
#elif defined(CUTOUT)
    if (albedo.a < alpha_cutoff) discard;
#endif
#if !defined(BLENDED) && !defined(SOFT_EDGES)
    albedo.a = 1.0;
#endif
    result = vec4(mix(color, vec3(0.1, 0.62, 0.85), 0.4 * v_highlight * v_highlight), albedo.a);
}
)glsl";

const char* const square_vertex_shader = R"glsl(
uniform mat4 transform;
out vec2 v_uv;

void main() {
    v_uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = transform * vec4(v_uv * 2.0 - 1.0, 0, 1);
}
)glsl";

// From the model's depth as seen from below: what is near the floor casts a tight shadow, and what is high a wide
// one.
const char* const ground_blur_fragment_shader = R"glsl(
in vec2 v_uv;
uniform sampler2D heights;
out vec4 result;

void main() {
    float near = 0.0, far = 0.0;
    for (int i = 0; i < 48; ++i) {
        vec2 offset = vec2(cos(float(i) * 2.4), sin(float(i) * 2.4)) * ((float(i) + 0.5) / 48.0);
        near += exp(-texture(heights, v_uv + offset * 0.045).r * 25.0);
        float height = 1.0 - texture(heights, v_uv + offset * 0.24).r;
        far += height * height;
    }
    float dark = 1.0 - (1.0 - 0.6 * near / 48.0) * (1.0 - 0.6 * far / 48.0);
    result = vec4(dark * smoothstep(0.5, 0.3, distance(v_uv, vec2(0.5))));
}
)glsl";

const char* const ground_fragment_shader = R"glsl(
in vec2 v_uv;
uniform sampler2D darkness;
out vec4 result;

void main() { result = vec4(0.01, 0.012, 0.02, texture(darkness, v_uv).r); }
)glsl";

}  // namespace likeness::app
