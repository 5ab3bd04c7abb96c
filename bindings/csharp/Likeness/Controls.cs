// What a player can change. Plain data.
#nullable enable
using System;
using System.Collections.Generic;
using static Likeness.Interop;

namespace Likeness
{
    /// <summary>An sRGB colour, as presets store it.</summary>
    public readonly struct Rgb : IEquatable<Rgb>
    {
        public Rgb(byte red, byte green, byte blue) => (Red, Green, Blue) = (red, green, blue);

        public byte Red { get; }
        public byte Green { get; }
        public byte Blue { get; }

        public static bool operator ==(Rgb first, Rgb second) => first.Equals(second);

        public static bool operator !=(Rgb first, Rgb second) => !first.Equals(second);

        public bool Equals(Rgb other) => GetHashCode() == other.GetHashCode();

        public override bool Equals(object? other) => other is Rgb color && Equals(color);

        public override int GetHashCode() => (Red << 16) | (Green << 8) | Blue;

        public override string ToString() => $"#{GetHashCode():x6}";
    }

    /// <summary>Its range is for layout: values are not clamped.</summary>
    public sealed class Slider
    {
        internal Slider(in NativeSliderInfo info)
        {
            Name = Text(info.Name);
            Label = Text(info.Label);
            Group = Text(info.Group);
            LowLabel = Text(info.LowLabel);
            HighLabel = Text(info.HighLabel);
            Min = info.Min;
            Max = info.Max;
            DefaultValue = info.DefaultValue;
            Hidden = info.Hidden != 0;
            Expression = info.Expression != 0;
        }

        public string Name { get; }
        public string Label { get; }
        public string Group { get; }
        public string LowLabel { get; }
        public string HighLabel { get; }
        public float Min { get; }
        public float Max { get; }
        public float DefaultValue { get; }

        /// <summary>Panels leave it out.</summary>
        public bool Hidden { get; }

        /// <summary>A passing expression, which is no part of who the character is.</summary>
        public bool Expression { get; }
    }

    public sealed class ColorSlot
    {
        internal unsafe ColorSlot(in NativeColorInfo info)
        {
            Name = Text(info.Name);
            Label = Text(info.Label);
            Hidden = info.Hidden != 0;
            Palette = Copy(info.Palette, info.PaletteCount);
        }

        public string Name { get; }
        public string Label { get; }
        public bool Hidden { get; }
        public IReadOnlyList<Rgb> Palette { get; }
    }

    /// <summary>Choices that exclude each other, such as hairstyles.</summary>
    public sealed class Part
    {
        internal Part(in NativePartInfo info, Choice[] choices)
        {
            Name = Text(info.Name);
            Label = Text(info.Label);
            DefaultChoice = Text(info.DefaultChoice);
            Choices = choices;
        }

        public string Name { get; }
        public string Label { get; }
        public string DefaultChoice { get; }
        public IReadOnlyList<Choice> Choices { get; }
    }

    public sealed class Choice
    {
        internal Choice(in NativeChoiceInfo info)
        {
            Name = Text(info.Name);
            Label = Text(info.Label);
            Icon = Index(info.Icon);
        }

        public string Name { get; }
        public string Label { get; }

        /// <summary>An image of the model.</summary>
        public int? Icon { get; }
    }
}
