#pragma once

#include <emscripten/em_macros.h>
#include <emscripten/val.h>

#include <string>

// The page's side of this folder is web/site: program.d.ts declares the page, and creator.ts calls the exports.
#define LIKENESS_PAGE_EXPORT extern "C" EMSCRIPTEN_KEEPALIVE

namespace likeness::app {

[[nodiscard]] inline emscripten::val page() {
    return emscripten::val::module_property("page");
}

}  // namespace likeness::app
