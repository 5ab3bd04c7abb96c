// Compiles every public header under the macros of windows.h and Unreal Engine. Their own standard library allows
// for those and this one does not, so it comes first.
#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <filesystem>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

// NOLINTBEGIN: the names are theirs
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define near
#define far
#define small char
#define interface struct
#define IN
#define OUT
#define ERROR 0
#define OPAQUE 2
#define check(expression) static_cast<void>(expression)
#define verify(expression) static_cast<void>(expression)
#define ensure(expression) static_cast<void>(expression)
#define PI 3.14159F
// NOLINTEND

#include "public_headers.inc"
