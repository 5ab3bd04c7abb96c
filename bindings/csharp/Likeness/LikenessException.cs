#nullable enable
using System;

namespace Likeness
{
    public enum ErrorCode { InvalidArgument = 1, UnknownName, StaleHandle, Malformed, Unsupported, LimitExceeded, IO }

    /// <summary>A call failed, and changed nothing. The message may quote input: show it as plain text.</summary>
    public sealed class LikenessException : Exception
    {
        internal LikenessException(ErrorCode code, string message) : base(message) => Code = code;

        public ErrorCode Code { get; }
    }
}
