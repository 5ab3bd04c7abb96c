/* The C API, from a model and a preset in memory to blended vertices, a game-ready mesh and a GLB. */
#include <likeness/likeness.h>

#include <stdio.h>
#include <stdlib.h>

static void quit(const char* message, const char* detail) {
    fprintf(stderr, "%s%s\n", message, detail);
    exit(1);
}

/* A game would show the message, free the error and go on. */
static void check(likeness_error* error) {
    if (error != NULL) {
        quit(likeness_error_message(error), "");
    }
}

static void* allocate(size_t size) {
    void* memory = malloc(size + 1);
    if (memory == NULL) {
        quit("there is not enough memory", "");
    }
    return memory;
}

static void* read_file(const char* path, size_t* size) {
    FILE* file = fopen(path, "rb");
    const long length = file != NULL && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    if (length < 0 || fseek(file, 0, SEEK_SET) != 0) {
        quit("cannot read ", path);
    }
    void* bytes = allocate((size_t)length);
    *size = fread(bytes, 1, (size_t)length, file);
    fclose(file);
    return bytes;
}

static void write_file(const char* path, const likeness_buffer* bytes) {
    FILE* file = fopen(path, "wb");
    const size_t size = likeness_buffer_size(bytes);
    if (file == NULL || fwrite(likeness_buffer_data(bytes), 1, size, file) != size || fclose(file) != 0) {
        quit("cannot write ", path);
    }
}

static void show_and_free(likeness_buffer* warnings) {
    fputs(likeness_buffer_data(warnings), stderr);
    likeness_free(warnings);
}

/* While a look is edited, a game blends each mesh that shows into its own buffer. */
static void blend_node(const likeness_model* model, const likeness_weights* weights, uint32_t node,
                       const likeness_node_info* about) {
    likeness_mesh_info mesh = {.size = sizeof mesh};
    check(likeness_model_get_mesh(model, about->mesh, &mesh));
    const float* values = NULL;
    size_t count = 0;
    check(likeness_weights_of_node(weights, node, &values, &count, NULL));

    const likeness_vertex_layout layout = LIKENESS_VERTEX_LAYOUT;
    const size_t size = (size_t)mesh.vertex_count * layout.stride;
    float* positions = allocate(size);
    check(likeness_blend(model, about->mesh, values, count, &layout, positions, size));
    float top = 0;
    for (size_t vertex = 0; vertex < mesh.vertex_count; ++vertex) {
        top = positions[3 * vertex + 1] > top ? positions[3 * vertex + 1] : top;
    }
    printf("%s reaches %.2f m\n", about->name, top);
    free(positions);
}

static void blend_look(const likeness_model* model, const likeness_look* look, uint32_t node_count) {
    likeness_weights* weights = NULL;
    check(likeness_weights_create(&weights));
    check(likeness_weights_update(weights, look, NULL, 0));
    for (uint32_t node = 0; node < node_count; ++node) {
        likeness_node_info about = {.size = sizeof about};
        uint32_t visible = 0;
        check(likeness_model_get_node(model, node, &about));
        check(likeness_look_is_visible(look, node, &visible));
        if (about.mesh != LIKENESS_NONE && visible) {
            blend_node(model, weights, node, &about);
        }
    }
    likeness_free(weights);
}

/* For play, it finishes the look once, and uploads the one mesh. */
static void finish_look(const likeness_look* look, const char* glb_path) {
    const likeness_finish_options options = {.size = sizeof options, .profile = LIKENESS_PROFILE_MOBILE};
    likeness_model* finished = NULL;
    likeness_mesh_info mesh = {.size = sizeof mesh};
    check(likeness_finish(look, &options, &finished));
    check(likeness_model_get_mesh(finished, 0, &mesh));
    printf("finished: %u vertices, %u triangles\n", (unsigned)mesh.vertex_count, (unsigned)mesh.index_count / 3);
    likeness_free(finished);

    likeness_buffer* glb = NULL;
    likeness_buffer* warnings = NULL;
    check(likeness_export(look, &options, LIKENESS_FORMAT_GLB, NULL, 0, &glb, &warnings));
    show_and_free(warnings);
    write_file(glb_path, glb);
    likeness_free(glb);
}

int main(int argc, char** argv) {
    if (argc != 4) {
        quit("usage: likeness_avatar MODEL PRESET OUT.glb", "");
    }
    size_t size = 0;
    void* bytes = read_file(argv[1], &size);
    likeness_model* model = NULL;
    check(likeness_model_load(bytes, size, argv[1], NULL, &model));
    free(bytes);
    likeness_model_info about = {.size = sizeof about};
    check(likeness_model_get_info(model, &about));
    fputs(about.warnings, stderr);
    printf("%u sliders\n", (unsigned)about.slider_count);

    likeness_look* look = NULL;
    likeness_buffer* warnings = NULL;
    check(likeness_look_create(model, &look));
    bytes = read_file(argv[2], &size);
    check(likeness_look_read_preset(look, bytes, size, LIKENESS_REPLACE, &warnings));
    free(bytes);
    show_and_free(warnings);

    blend_look(model, look, about.node_count);
    finish_look(look, argv[3]);
    likeness_free(look);
    likeness_free(model);
    return 0;
}
