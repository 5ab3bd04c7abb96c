/* Likeness for C99, and for any language that can call it (docs/c-api.md).
 *
 * Errors     A call returns NULL, or else an error for the caller to free. One that fails has changed nothing, and
 *            the handles that it would have made are NULL. Only a pointer marked "optional" may be NULL, or an
 * array whose count is 0. Ownership  The caller owns each handle that a call makes, and ends it with likeness_free,
 * in any order: a handle keeps alive what it needs. Arguments are not kept. Pointers that a call returns belong to
 * its handle. Structs    Zero one and set its `size` to its sizeof, or start from its macro of defaults if it has
 * one. Later releases only append members. Threads Any number may pass one handle as const at once. Otherwise a
 * handle is for one thread at a time. Units      Text is UTF-8. Space is glTF's: metres, right-handed, +Y up,
 * facing +Z, counter-clockwise triangles, and UVs from the top left. A matrix is 16 floats, column by column.
 *
 * Files, presets, codes and rules may be untrusted. */
#ifndef LIKENESS_LIKENESS_H
#define LIKENESS_LIKENESS_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(LIKENESS_BUILDING_C)
#define LIKENESS_API __declspec(dllexport)
#else
#define LIKENESS_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(readability-identifier-naming): C has no namespaces */

/** Stands for "none" wherever an index or an offset is optional. */
#define LIKENESS_NONE 0xFFFFFFFFU

typedef struct likeness_error likeness_error;
typedef struct likeness_buffer likeness_buffer;         /**< Bytes or text. */
typedef struct likeness_model likeness_model;           /**< Meshes, materials and controls. Immutable. */
typedef struct likeness_add_on likeness_add_on;         /**< An item that can join a model. Immutable. */
typedef struct likeness_look likeness_look;             /**< One character's sliders, colours and parts. */
typedef struct likeness_rules likeness_rules;           /**< What a character may be. Immutable. */
typedef struct likeness_clip likeness_clip;             /**< An animation of one model. Immutable. */
typedef struct likeness_weights likeness_weights;       /**< The target weights that one character is drawn with. */
typedef struct likeness_blender likeness_blender;       /**< Keeps one vertex buffer up to date. */
typedef struct likeness_compositor likeness_compositor; /**< Keeps one material's painted texture up to date. */
typedef struct likeness_pose likeness_pose;             /**< One character's joints at one moment. */

/** "MAJOR.MINOR.PATCH", of the library that is loaded. The text is static. */
LIKENESS_API const char* likeness_version(void);
/** Ends a handle of any kind, or does nothing to NULL. */
LIKENESS_API void likeness_free(void* handle);

/* Results. These four cannot fail: for NULL, or a handle of another kind, they give 0 or empty text. */

enum {
    LIKENESS_OK,
    LIKENESS_ERROR_INVALID_ARGUMENT,
    LIKENESS_ERROR_UNKNOWN_NAME,
    LIKENESS_ERROR_STALE_HANDLE,
    LIKENESS_ERROR_MALFORMED,
    LIKENESS_ERROR_UNSUPPORTED,
    LIKENESS_ERROR_LIMIT_EXCEEDED, /**< Input past a stated limit, or a lack of memory. */
    LIKENESS_ERROR_IO
};

LIKENESS_API uint32_t likeness_error_code(const likeness_error* error);
/** For people, naming the cause. It may quote input: show it as plain text. */
LIKENESS_API const char* likeness_error_message(const likeness_error* error);
/** A zero byte follows the data, so text is a C string. Warnings are text, each ending in a line feed. */
LIKENESS_API const char* likeness_buffer_data(const likeness_buffer* buffer);
LIKENESS_API size_t likeness_buffer_size(const likeness_buffer* buffer);

/* Loading */

/** Gives a whole file, which must last until it is called again or the load returns, and returns 1. Returns 0 if
 * there is none: it is also asked for files that need not exist. It is called on the loading thread. */
typedef int (*likeness_read_file)(void* user, const char* path, const void** bytes, size_t* size);

typedef struct likeness_load_options {
    uint32_t size;
    uint32_t compact; /**< 1 saves over half the memory, until it finishes or exports a look. */
    likeness_read_file
        read_file; /**< Optional. Serves the buffers, images and controls beside a model in memory. */
    void* user;
} likeness_load_options;

/** Opens glTF, GLB, VRM or a packed model from memory, which it copies. `name` is for messages, and is its path for
 * `read_file`. `options` is optional, here and wherever it appears. */
LIKENESS_API likeness_error* likeness_model_load(const void* bytes, size_t size, const char* name,
                                                 const likeness_load_options* options, likeness_model** model);
/** Opens one from the disk, with its controls and the folder NAME.add-ons beside it. `read_file` must be NULL. */
LIKENESS_API likeness_error* likeness_model_open(const char* path, const likeness_load_options* options,
                                                 likeness_model** model);
/** Opens clothes, hair, a prop or layers from memory. With no controls, its part is named after `name`'s stem. */
LIKENESS_API likeness_error* likeness_add_on_load(const void* bytes, size_t size, const char* name,
                                                  const likeness_load_options* options, likeness_add_on** add_on);
/** A model that also has those add-ons. It shares `model`'s meshes and keeps its indices. Seeds depend on the
 * order: a folder's is that of its paths. */
LIKENESS_API likeness_error* likeness_model_with(const likeness_model* model, const likeness_add_on* const* add_ons,
                                                 size_t count, likeness_model** result);

/* What a model holds. Indices run from 0 to the counts in its info. */

typedef struct likeness_model_info {
    uint32_t size;
    uint32_t slider_count;
    uint32_t color_count;
    uint32_t part_count;
    uint32_t node_count;
    uint32_t mesh_count;
    uint32_t skin_count;
    uint32_t material_count;
    uint32_t image_count;
    uint32_t clip_count;
    uint32_t faces_backward; /**< 1 if it faces -Z, as VRM 0.x does. */
    const char* warnings;    /**< Of loading or finishing it, each ending in a line feed. */
} likeness_model_info;

typedef struct likeness_slider_info {
    uint32_t size;
    float min; /**< The range is for layout: values are not clamped. */
    float max;
    float default_value;
    uint32_t hidden;     /**< 1 if panels leave it out. */
    uint32_t expression; /**< 1 for a passing expression, which is no part of who the character is. */
    const char* name;
    const char* label;
    const char* group;
    const char* low_label; /**< What each end means. Either may be empty. */
    const char* high_label;
} likeness_slider_info;

typedef struct likeness_color_info {
    uint32_t size;
    uint32_t hidden;
    uint32_t palette_count;
    const uint8_t* palette; /**< Red, green and blue for each, in sRGB. */
    const char* name;
    const char* label;
} likeness_color_info;

typedef struct likeness_part_info {
    uint32_t size;
    uint32_t choice_count;
    const char* name;
    const char* label;
    const char* default_choice;
} likeness_part_info;

typedef struct likeness_choice_info {
    uint32_t size;
    uint32_t icon; /**< An image, or LIKENESS_NONE. */
    const char* name;
    const char* label;
} likeness_choice_info;

typedef struct likeness_node_info {
    uint32_t size;
    uint32_t parent; /**< Each of these three may be LIKENESS_NONE. */
    uint32_t mesh;
    uint32_t skin;
    float transform[16]; /**< Relative to the parent. */
    const char* name;
} likeness_node_info;

/** The shape before blending. Each array has an entry for each vertex, or is NULL if the mesh lacks it. */
typedef struct likeness_mesh_info {
    uint32_t size;
    uint32_t vertex_count;
    uint32_t index_count; /**< Of all its primitives. */
    uint32_t primitive_count;
    uint32_t target_count;
    const char* name;
    const float* positions;     /**< Three floats each, like normals. */
    const float* normals;       /**< If NULL, blending works them out. */
    const float* tangents;      /**< Four: the last is the handedness. */
    const float* uvs;           /**< Two, like the next. */
    const float* second_uvs;    /**< For textures whose `uv_set` is 1. */
    const float* colors;        /**< Four: linear RGBA. */
    const uint16_t* joints;     /**< Four, into the joints of the node's skin. */
    const float* joint_weights; /**< Four. */
} likeness_mesh_info;

enum { LIKENESS_POINTS, LIKENESS_LINES, LIKENESS_TRIANGLES };

/** The faces of a mesh that share a material: one draw. */
typedef struct likeness_primitive_info {
    uint32_t size;
    uint32_t topology;
    uint32_t material; /**< Or LIKENESS_NONE. */
    uint32_t index_count;
    const uint32_t* indices;
} likeness_primitive_info;

/** What a morph target adds at weight 1. Each array has three floats for each of `vertices`, or is NULL. */
typedef struct likeness_target_info {
    uint32_t size;
    uint32_t vertex_count;
    const char* name;
    const uint32_t* vertices; /**< Those that it moves, ascending. */
    const float* positions;
    const float* normals;
    const float* tangents;
} likeness_target_info;

typedef struct likeness_skin_info {
    uint32_t size;
    uint32_t joint_count;
    const uint32_t* joints;     /**< Nodes. */
    const float* inverse_binds; /**< A matrix for each joint. */
} likeness_skin_info;

enum { LIKENESS_ALPHA_OPAQUE, LIKENESS_ALPHA_MASK, LIKENESS_ALPHA_BLEND };

/** glTF's metallic-roughness material. Colours are linear. */
typedef struct likeness_material_info {
    uint32_t size;
    float base_color[4];
    float emissive[3];
    float metallic;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    float transmission;
    uint32_t alpha_mode;
    float alpha_cutoff;
    uint32_t double_sided;
    uint32_t unlit;
    const char* name;
} likeness_material_info;

enum {
    LIKENESS_TEXTURE_BASE_COLOR,
    LIKENESS_TEXTURE_METALLIC_ROUGHNESS,
    LIKENESS_TEXTURE_NORMAL,
    LIKENESS_TEXTURE_OCCLUSION,
    LIKENESS_TEXTURE_EMISSIVE
};
enum { LIKENESS_WRAP_REPEAT, LIKENESS_WRAP_CLAMP, LIKENESS_WRAP_MIRROR };

typedef struct likeness_texture_info {
    uint32_t size;
    uint32_t image; /**< LIKENESS_NONE if the material has no such texture. */
    uint32_t uv_set;
    uint32_t wrap_u;
    uint32_t wrap_v;
    uint32_t nearest; /**< 1 to sample it unfiltered. */
    float scale[2];   /**< UVs are scaled, then rotated, then offset. */
    float rotation;   /**< In radians. */
    float offset[2];
} likeness_texture_info;

typedef struct likeness_image_info {
    uint32_t size;
    uint32_t byte_count; /**< 0 if its file was missing, or finishing did not encode it. */
    const void* bytes;   /**< PNG, JPEG, WebP or other. */
    const char* name;
} likeness_image_info;

typedef struct likeness_clip_info {
    uint32_t size;
    float duration; /**< In seconds. */
    const char* name;
} likeness_clip_info;

LIKENESS_API likeness_error* likeness_model_get_info(const likeness_model* model, likeness_model_info* info);
LIKENESS_API likeness_error* likeness_model_get_slider(const likeness_model* model, uint32_t slider,
                                                       likeness_slider_info* info);
LIKENESS_API likeness_error* likeness_model_get_color(const likeness_model* model, uint32_t color,
                                                      likeness_color_info* info);
LIKENESS_API likeness_error* likeness_model_get_part(const likeness_model* model, uint32_t part,
                                                     likeness_part_info* info);
LIKENESS_API likeness_error* likeness_model_get_choice(const likeness_model* model, uint32_t part, uint32_t choice,
                                                       likeness_choice_info* info);
LIKENESS_API likeness_error* likeness_model_get_node(const likeness_model* model, uint32_t node,
                                                     likeness_node_info* info);
/** An add-on's mesh is fitted when it is first asked for, so ask only for those that are worn. */
LIKENESS_API likeness_error* likeness_model_get_mesh(const likeness_model* model, uint32_t mesh,
                                                     likeness_mesh_info* info);
LIKENESS_API likeness_error* likeness_model_get_primitive(const likeness_model* model, uint32_t mesh,
                                                          uint32_t primitive, likeness_primitive_info* info);
LIKENESS_API likeness_error* likeness_model_get_target(const likeness_model* model, uint32_t mesh, uint32_t target,
                                                       likeness_target_info* info);
LIKENESS_API likeness_error* likeness_model_get_skin(const likeness_model* model, uint32_t skin,
                                                     likeness_skin_info* info);
LIKENESS_API likeness_error* likeness_model_get_material(const likeness_model* model, uint32_t material,
                                                         likeness_material_info* info);
/** `use` is a LIKENESS_TEXTURE_ value. */
LIKENESS_API likeness_error* likeness_model_get_texture(const likeness_model* model, uint32_t material,
                                                        uint32_t use, likeness_texture_info* info);
LIKENESS_API likeness_error* likeness_model_get_image(const likeness_model* model, uint32_t image,
                                                      likeness_image_info* info);
LIKENESS_API likeness_error* likeness_model_get_clip(const likeness_model* model, uint32_t clip,
                                                     likeness_clip_info* info);
/** Four bytes a pixel, in rows from the top, with straight alpha. */
LIKENESS_API likeness_error* likeness_model_decode_image(const likeness_model* model, uint32_t image,
                                                         uint32_t* width, uint32_t* height, likeness_buffer** rgba);
/** The node of one of VRM 1.0's bones, such as "leftUpperArm", or LIKENESS_NONE if the model lacks it. */
LIKENESS_API likeness_error* likeness_model_find_bone(const likeness_model* model, const char* bone,
                                                      uint32_t* node);

/* Looks. `warnings` is optional. */

/** A look at the model's defaults. */
LIKENESS_API likeness_error* likeness_look_create(const likeness_model* model, likeness_look** look);
/** The same look on `model`: its own for a copy, or one with other add-ons. It remembers what that one lacks. */
LIKENESS_API likeness_error* likeness_look_copy(const likeness_look* look, const likeness_model* model,
                                                likeness_look** copy);

LIKENESS_API likeness_error* likeness_look_get_slider(const likeness_look* look, const char* name, float* value);
/** Never clamps, and does not allocate. */
LIKENESS_API likeness_error* likeness_look_set_slider(likeness_look* look, const char* name, float value);
/** In sRGB, like the next. */
LIKENESS_API likeness_error* likeness_look_get_color(const likeness_look* look, const char* name, uint8_t rgb[3]);
LIKENESS_API likeness_error* likeness_look_set_color(likeness_look* look, const char* name, const uint8_t rgb[3]);
LIKENESS_API likeness_error* likeness_look_get_part(const likeness_look* look, const char* name,
                                                    const char** choice);
/** Whatever shares a place with the choice comes off. */
LIKENESS_API likeness_error* likeness_look_set_part(likeness_look* look, const char* name, const char* choice);

enum {
    LIKENESS_REPLACE, /**< Start from the defaults. */
    LIKENESS_MERGE    /**< Leave whatever the preset does not mention. */
};

/** Reads a preset's JSON. What the model lacks is a warning, and is kept for likeness_look_write_preset. */
LIKENESS_API likeness_error* likeness_look_read_preset(likeness_look* look, const void* text, size_t size,
                                                       uint32_t mode, likeness_buffer** warnings);
LIKENESS_API likeness_error* likeness_look_write_preset(const likeness_look* look, likeness_buffer** text);

enum {
    LIKENESS_CODE_EXACT, /**< "lk1_" and exactly what differs from the defaults. */
    LIKENESS_CODE_SHORT, /**< "lk2_" and about a quarter of that, with sliders rounded by up to 0.005. */
    LIKENESS_CODE_BYTES  /**< The short code as bytes, for a network. */
};

/** Either form of text reads both. A made-up code can hold any value: see likeness_look_sanitize. */
LIKENESS_API likeness_error* likeness_look_read_code(likeness_look* look, uint32_t form, const void* code,
                                                     size_t size, likeness_buffer** warnings);
LIKENESS_API likeness_error* likeness_look_write_code(const likeness_look* look, uint32_t form,
                                                      likeness_buffer** code);

/* Rules and randomising. The results are the same on every platform. */

/** Reads the JSON of docs/rules.md. */
LIKENESS_API likeness_error* likeness_rules_load(const void* text, size_t size, likeness_rules** rules);

typedef struct likeness_random_options {
    uint32_t size;
    float strength; /**< From 0, no change, through 1, a new person, to 2. */
    uint64_t seed;
    uint64_t index;              /**< Which character of that seed. */
    const likeness_rules* rules; /**< Optional, like the next. */
    const char* group;           /**< Only this group's sliders. */
    const char* const* locks;    /**< Names of sliders, colours and parts that must not change. */
    size_t lock_count;
} likeness_random_options;

/** Its defaults, which are not all zero. */
#define LIKENESS_RANDOM_OPTIONS \
    { sizeof(likeness_random_options), 1.0F, 0, 0, NULL, NULL, NULL, 0 }

LIKENESS_API likeness_error* likeness_look_randomize(likeness_look* look, const likeness_random_options* options);
/** A child of two looks of one model. `index` says which of that seed's siblings. `rules` is optional. */
LIKENESS_API likeness_error* likeness_look_inherit(const likeness_look* first, const likeness_look* second,
                                                   uint64_t seed, uint64_t index, const likeness_rules* rules,
                                                   likeness_look** child);
/** Moves a look to the nearest one inside the model's ranges and the optional `rules`. Call it on every look from a
 * stranger. The optional `changes` has a line for each, so none for an honest look. */
LIKENESS_API likeness_error* likeness_look_sanitize(likeness_look* look, const likeness_rules* rules,
                                                    likeness_buffer** changes);

/* Clips */

/** One of `source`'s clips, for `model`. If they are different handles, its joint tracks are retargeted, and both
 * must be humanoids. Its weight tracks bind by name. The optional `name` replaces its own, since clips that are
 * finished together need names that differ. */
LIKENESS_API likeness_error* likeness_clip_create(const likeness_model* source, uint32_t index,
                                                  const likeness_model* model, const char* name,
                                                  likeness_clip** clip);
/** "idle", "walk", "wave" or a still pose of docs/motion.md, for the look's model, with arms that clear its body.
 */
LIKENESS_API likeness_error* likeness_clip_from_library(const likeness_look* look, const char* name,
                                                        likeness_clip** clip);
LIKENESS_API likeness_error* likeness_clip_get_info(const likeness_clip* clip, likeness_clip_info* info);

/** A clip at a moment. It holds beyond its ends, so loop the time yourself. All in one array have one `size`. */
typedef struct likeness_clip_sample {
    uint32_t size;
    float time;   /**< In seconds. */
    float weight; /**< 1 to play it in full. */
    const likeness_clip* clip;
} likeness_clip_sample;

/* Drawing a look that is being edited. Calls for each frame allocate only the first time, or for an error. */

/** 0 for a node that the chosen parts hide: skip it when blending and drawing. */
LIKENESS_API likeness_error* likeness_look_is_visible(const likeness_look* look, uint32_t node, uint32_t* visible);
/** A material's linear base colour factor, with the look's colour in it. */
LIKENESS_API likeness_error* likeness_look_get_base_color(const likeness_look* look, uint32_t material,
                                                          float rgba[4]);
/** The indices of a node's primitives, one after another, less the faces that clothes cover. `counts` gets how many
 * each has. The mesh's `index_count` is always enough room. It allocates: call it when the parts change. */
LIKENESS_API likeness_error* likeness_look_get_indices(const likeness_look* look, uint32_t node, uint32_t* indices,
                                                       size_t index_capacity, uint32_t* counts,
                                                       size_t count_capacity);

/** Keep one for each character, since it redoes only what changed. */
LIKENESS_API likeness_error* likeness_weights_create(likeness_weights** weights);
/** Adds to a target or an alias, such as "jawOpen" from a face tracker, for the next update alone. */
LIKENESS_API likeness_error* likeness_weights_add(likeness_weights* weights, const char* name, float weight);
/** 0 for a name that likeness_weights_add would take and an update of this look would ignore. */
LIKENESS_API likeness_error* likeness_look_binds(const likeness_look* look, const char* name, uint32_t* binds);
/** Works out the look's weights, plus the clips' and what was added, plus correctives. */
LIKENESS_API likeness_error* likeness_weights_update(likeness_weights* weights, const likeness_look* look,
                                                     const likeness_clip_sample* samples, size_t count);
/** One for each target of the node's mesh, until the next update. The optional `revision` grows when they change.
 */
LIKENESS_API likeness_error* likeness_weights_of_node(const likeness_weights* weights, uint32_t node,
                                                      const float** values, size_t* count, uint64_t* revision);

enum {
    LIKENESS_NORMALS_UNIT,         /**< Blended, then made unit length. */
    LIKENESS_NORMALS_UNNORMALIZED, /**< Blended only, for a shader that normalises. */
    LIKENESS_NORMALS_RECOMPUTED    /**< From the morphed faces. This is slower. */
};

/** Where each attribute lies in a vertex, in bytes, or LIKENESS_NONE. All are floats, as many as the mesh has. No
 * other byte is written. */
typedef struct likeness_vertex_layout {
    uint32_t size;
    uint32_t stride;
    uint32_t position;
    uint32_t normal;
    uint32_t tangent; /**< This and the next two need a mesh that has them. */
    uint32_t uv;
    uint32_t color;
    uint32_t normal_mode;
} likeness_vertex_layout;

/** Its defaults, which are not all zero: positions alone. */
#define LIKENESS_VERTEX_LAYOUT \
    { sizeof(likeness_vertex_layout), 12, 0, LIKENESS_NONE, LIKENESS_NONE, LIKENESS_NONE, LIKENESS_NONE, 0 }

/** Writes base + sum of weight * delta into the caller's buffer of `size` bytes. It keeps no state. */
LIKENESS_API likeness_error* likeness_blend(const likeness_model* model, uint32_t mesh, const float* weights,
                                            size_t weight_count, const likeness_vertex_layout* layout,
                                            void* vertices, size_t size);
LIKENESS_API likeness_error* likeness_blender_create(const likeness_model* model, uint32_t mesh,
                                                     const likeness_vertex_layout* layout,
                                                     likeness_blender** blender);
/** Gives the bits of likeness_blend, but redoes only what changed weights move. `vertices` must still hold the last
 * result; a buffer at another address is written whole. The optional `ranges` gets the first vertex and the count
 * of each of the `range_count` runs that it wrote, until the next update. */
LIKENESS_API likeness_error* likeness_blender_update(likeness_blender* blender, const float* weights,
                                                     size_t weight_count, void* vertices, size_t size,
                                                     const uint32_t** ranges, size_t* range_count);
/** Makes the next update write every vertex, for a buffer whose contents were lost. */
LIKENESS_API likeness_error* likeness_blender_invalidate(likeness_blender* blender);

/** A material with its layers, such as make-up and tattoos, painted over it. */
typedef struct likeness_composite {
    uint32_t size;
    uint32_t width; /**< 0 while no layer shows: keep the material's own base colour texture. */
    uint32_t height;
    uint32_t changed[4]; /**< What to upload, in pixels from the top left: x, y, width and height. */
    float base_color[4]; /**< The linear factor to draw with. */
    const uint8_t* rgba; /**< sRGB, as from likeness_model_decode_image, until the next update. */
} likeness_composite;

/** A result longer than `longest_side` pixels is halved until it fits. 0 means 8192. */
LIKENESS_API likeness_error* likeness_compositor_create(const likeness_model* model, uint32_t material,
                                                        uint32_t longest_side, likeness_compositor** compositor);
/** Repaints what differs from the last look. It allocates when a layer comes into view. */
LIKENESS_API likeness_error* likeness_compositor_update(likeness_compositor* compositor, const likeness_look* look,
                                                        likeness_composite* composite);

/* Posing */

/** The model's skeleton fitted to the look as it is now, in its bind pose. Make another when the look changes. */
LIKENESS_API likeness_error* likeness_pose_create(const likeness_look* look, likeness_pose** pose);
/** Replaces the pose with a mix of clips. With weights that sum to less than 1, the bind pose makes up the rest. */
LIKENESS_API likeness_error* likeness_pose_sample(likeness_pose* pose, const likeness_clip_sample* samples,
                                                  size_t count);
/** After sampling, turns the head and eyes towards a point. `head`, from 0 to 1, is the share of the head. Where
 * targets move the eyes, it adds them to the optional `weights`. */
LIKENESS_API likeness_error* likeness_pose_look_at(likeness_pose* pose, const float point[3], float head,
                                                   likeness_weights* weights);

enum {
    LIKENESS_MATRICES_LOCAL,       /**< By node, relative to its parent. */
    LIKENESS_MATRICES_WORLD,       /**< By node. */
    LIKENESS_MATRICES_SKINNING,    /**< By joint of `skin`: from a blended mesh to the scene, for a shader. */
    LIKENESS_MATRICES_INVERSE_BIND /**< By joint of `skin`, fitted to the look. */
};

/** `count` matrices, which last as long as the pose and change with it. `skin` is read by the last two kinds. */
LIKENESS_API likeness_error* likeness_pose_get_matrices(const likeness_pose* pose, uint32_t kind, uint32_t skin,
                                                        const float** matrices, size_t* count);
/** Carries a mesh node's blended vertices into the scene. Both buffers have the layout and `size` bytes, and may be
 * the same. */
LIKENESS_API likeness_error* likeness_pose_skin(const likeness_pose* pose, uint32_t node,
                                                const likeness_vertex_layout* layout, const void* blended,
                                                void* posed, size_t size);

/* Finishing (docs/export.md) */

enum { LIKENESS_PROFILE_DESKTOP, LIKENESS_PROFILE_MOBILE, LIKENESS_PROFILE_CROWD };
/** Add up the first three. */
enum { LIKENESS_FACE_ARKIT = 1, LIKENESS_FACE_VISEMES = 2, LIKENESS_FACE_BLINKS = 4, LIKENESS_FACE_NONE = 8 };
enum { LIKENESS_RIG_KEEP, LIKENESS_RIG_MIXAMO, LIKENESS_RIG_UNREAL };

typedef struct likeness_finish_options {
    uint32_t size;
    uint32_t profile;
    uint32_t triangles; /**< For these four ceilings, 0 means the profile's, and LIKENESS_NONE means none. */
    uint32_t draws;
    uint32_t joints;
    uint32_t texture_size;
    uint32_t face; /**< The shapes that stay live, or 0 for the profile's. */
    uint32_t rig;  /**< What to name the joints. */
    uint32_t t_pose;
    /** 1 saves encoding the images that it paints. Only likeness_model_decode_image can then read them. */
    uint32_t raw_images;
    const char* const* keep; /**< Globs of more sliders, targets or joints that stay live. */
    size_t keep_count;
    const likeness_clip* const* clips; /**< To carry over. The finished model has its own copies, to play on it. */
    size_t clip_count;
} likeness_finish_options;

/** A light character that needs no Likeness to play: a model with one mesh and at most one skin, whose joints are
 * its first nodes, parents first. Read its buffers as any model's. It does not keep the look's model alive. */
LIKENESS_API likeness_error* likeness_finish(const likeness_look* look, const likeness_finish_options* options,
                                             likeness_model** finished);

enum { LIKENESS_FORMAT_GLB, LIKENESS_FORMAT_VRM };

/** The same as a file's bytes. Each of `meta` is "KEY=VALUE", with a key of VRM 1.0's meta, such as "name". */
LIKENESS_API likeness_error* likeness_export(const likeness_look* look, const likeness_finish_options* options,
                                             uint32_t format, const char* const* meta, size_t meta_count,
                                             likeness_buffer** bytes, likeness_buffer** warnings);

/* NOLINTEND(readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif
