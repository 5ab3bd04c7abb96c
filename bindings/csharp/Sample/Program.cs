// From a preset to the arrays that an engine's mesh takes.
using System;
using System.IO;
using System.Linq;
using System.Numerics;
using Likeness;

if (args.Length != 2)
{
    Console.Error.WriteLine("usage: Sample MODEL PRESET");
    return 2;
}
try
{
    using Model model = Model.Open(args[0]);
    using Look look = new Look(model);
    foreach (string warning in model.Warnings.Concat(look.ReadPreset(File.ReadAllBytes(args[1]))))
    {
        Console.Error.WriteLine(warning);
    }

    using Model avatar = look.Finish(new FinishOptions { Profile = Profile.Mobile, RawImages = true });
    MeshData mesh = avatar.ReadMesh(0);
    float height = mesh.Positions.Max(position => position.Y);
    Console.WriteLine(FormattableString.Invariant($"{mesh.Positions.Length} vertices, {height:F2} m tall"));
    foreach (Primitive draw in mesh.Primitives)
    {
        TextureUse? colors = draw.Material is int material ? avatar.Materials[material].BaseColorTexture : null;
        Pixels? pixels = colors == null ? null : avatar.DecodeImage(colors.Image);
        Console.WriteLine($"{draw.Indices.Length / 3} triangles, texture side {pixels?.Width ?? 0}");
    }
    Console.WriteLine($"{avatar.Skins.Sum(skin => skin.Joints.Length)} joints");

    // Engines want a delta for every vertex.
    var deltas = new Vector3[mesh.Positions.Length];
    foreach (MorphTarget target in avatar.ReadTargets(0))
    {
        target.Spread(deltas);
        Console.WriteLine($"{target.Name} moves {deltas.Count(delta => delta != Vector3.Zero)} vertices");
    }
    return 0;
}
catch (Exception error) when (error is LikenessException || error is IOException)
{
    Console.Error.WriteLine(error.Message);
    return 1;
}
