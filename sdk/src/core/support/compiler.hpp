#pragma once

// Hints that only some compilers take.
#if defined(__GNUC__) || defined(__clang__)
#define LIKENESS_PRAGMA(text) _Pragma(#text)
#define LIKENESS_UNROLL(count) LIKENESS_PRAGMA(GCC unroll count)
#define LIKENESS_ALWAYS_INLINE [[gnu::always_inline]]
#else
#define LIKENESS_UNROLL(count)
#define LIKENESS_ALWAYS_INLINE __forceinline
#endif
