// The functions of likeness.h.
#nullable enable
using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Likeness
{
    internal static unsafe class NativeMethods
    {
        private const string Library = "likeness_c";
        private const CallingConvention Cdecl = CallingConvention.Cdecl;
        private const UnmanagedType Utf8 = UnmanagedType.LPUTF8Str;

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_version();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void likeness_free(IntPtr handle);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int likeness_error_code(IntPtr error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_error_message(IntPtr error);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_buffer_data(NativeHandle buffer);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern nint likeness_buffer_size(NativeHandle buffer);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_model_load(void* bytes, nint size, [MarshalAs(Utf8)] string name,
            in NativeLoadOptions options, out NativeHandle model);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_model_open([MarshalAs(Utf8)] string path, in NativeLoadOptions options,
            out NativeHandle model);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_add_on_load(void* bytes, nint size, [MarshalAs(Utf8)] string name,
            in NativeLoadOptions options, out NativeHandle addOn);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_model_with(NativeHandle model, IntPtr[] addOns, nint count,
            out NativeHandle result);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_model_get_info(NativeHandle model, ref NativeModelInfo info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_model_get_slider(NativeHandle model, int slider,
            ref NativeSliderInfo info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_model_get_color(NativeHandle model, int color, ref NativeColorInfo info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_model_get_part(NativeHandle model, int part, ref NativePartInfo info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_model_get_choice(NativeHandle model, int part, int choice,
            ref NativeChoiceInfo info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_model_get_node(NativeHandle model, int node, ref NativeNodeInfo info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_model_get_mesh(NativeHandle model, int mesh, ref NativeMeshInfo info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_model_get_primitive(NativeHandle model, int mesh, int primitive,
            ref NativePrimitiveInfo info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_model_get_target(NativeHandle model, int mesh, int target,
            ref NativeTargetInfo info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_model_get_skin(NativeHandle model, int skin, ref NativeSkinInfo info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_model_get_material(NativeHandle model, int material,
            ref NativeMaterialInfo info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_model_get_texture(NativeHandle model, int material, int use,
            ref NativeTextureInfo info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_model_get_image(NativeHandle model, int image, ref NativeImageInfo info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_model_get_clip(NativeHandle model, int clip, ref NativeClipInfo info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_model_decode_image(NativeHandle model, int image, out int width,
            out int height, out NativeHandle rgba);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_model_find_bone(NativeHandle model, [MarshalAs(Utf8)] string bone,
            out int node);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_look_create(NativeHandle model, out NativeHandle look);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_look_copy(NativeHandle look, NativeHandle model, out NativeHandle copy);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_look_get_slider(NativeHandle look, [MarshalAs(Utf8)] string name,
            out float value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_look_set_slider(NativeHandle look, [MarshalAs(Utf8)] string name,
            float value);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_look_get_color(NativeHandle look, [MarshalAs(Utf8)] string name,
            out Rgb rgb);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_look_set_color(NativeHandle look, [MarshalAs(Utf8)] string name,
            in Rgb rgb);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_look_get_part(NativeHandle look, [MarshalAs(Utf8)] string name,
            out IntPtr choice);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_look_set_part(NativeHandle look, [MarshalAs(Utf8)] string name,
            [MarshalAs(Utf8)] string choice);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_look_read_preset(NativeHandle look, void* text, nint size, int mode,
            out NativeHandle warnings);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_look_write_preset(NativeHandle look, out NativeHandle text);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_look_read_code(NativeHandle look, int form, void* code, nint size,
            out NativeHandle warnings);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_look_write_code(NativeHandle look, int form, out NativeHandle code);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_rules_load(void* text, nint size, out NativeHandle rules);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_look_randomize(NativeHandle look, in NativeRandomOptions options);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_look_inherit(NativeHandle first, NativeHandle second, ulong seed,
            ulong index, NativeHandle rules, out NativeHandle child);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_look_sanitize(NativeHandle look, NativeHandle rules,
            out NativeHandle changes);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_clip_create(NativeHandle source, int index, NativeHandle model,
            [MarshalAs(Utf8)] string? name, out NativeHandle clip);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_clip_from_library(NativeHandle look, [MarshalAs(Utf8)] string name,
            out NativeHandle clip);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_clip_get_info(NativeHandle clip, ref NativeClipInfo info);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_look_is_visible(NativeHandle look, int node, out int visible);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_look_get_base_color(NativeHandle look, int material, out Vector4 rgba);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_look_get_indices(NativeHandle look, int node, int* indices,
            nint indexCapacity, int* counts, nint countCapacity);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_weights_create(out NativeHandle weights);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_weights_add(NativeHandle weights, [MarshalAs(Utf8)] string name,
            float weight);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_look_binds(NativeHandle look, [MarshalAs(Utf8)] string name, out int binds);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_weights_update(NativeHandle weights, NativeHandle look,
            NativeClipSample* samples, nint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_weights_of_node(NativeHandle weights, int node, out float* values,
            out nint count, out ulong revision);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_blend(NativeHandle model, int mesh, float* weights, nint weightCount,
            in NativeVertexLayout layout, void* vertices, nint size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_blender_create(NativeHandle model, int mesh,
            in NativeVertexLayout layout, out NativeHandle blender);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_blender_update(NativeHandle blender, float* weights, nint weightCount,
            void* vertices, nint size, out int* ranges, out nint rangeCount);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_blender_invalidate(NativeHandle blender);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_compositor_create(NativeHandle model, int material, int longestSide,
            out NativeHandle compositor);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_compositor_update(NativeHandle compositor, NativeHandle look,
            ref NativeComposite composite);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_pose_create(NativeHandle look, out NativeHandle pose);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_pose_sample(NativeHandle pose, NativeClipSample* samples, nint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_pose_look_at(NativeHandle pose, in Vector3 point, float head,
            NativeHandle weights);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_pose_get_matrices(NativeHandle pose, int kind, int skin,
            out float* matrices, out nint count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_pose_skin(NativeHandle pose, int node, in NativeVertexLayout layout,
            void* blended, void* posed, nint size);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_finish(NativeHandle look, in NativeFinishOptions options,
            out NativeHandle finished);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr likeness_export(NativeHandle look, in NativeFinishOptions options, int format,
            IntPtr[] meta, nint metaCount, out NativeHandle bytes, out NativeHandle warnings);
    }
}
